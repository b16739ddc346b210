package dev.ddmin.core;

/**
 * Two candidates, one that passes and one that fails. What lies between them causes the failure.
 */
public record Difference<T>(T passing, T failing) {}
