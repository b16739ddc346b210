package dev.ddmin.core;

/**
 * Two candidates, one that passes and one that fails. What lies between them causes the failure.
 *
 * @param <T> the candidates
 * @param passing the one without the bug
 * @param failing the one that shows it
 */
public record Difference<T>(T passing, T failing) {}
