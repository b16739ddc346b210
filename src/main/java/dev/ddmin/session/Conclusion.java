package dev.ddmin.session;

import java.util.Optional;

/**
 * The part that the results of all commands share.
 *
 * @param flakiness present if runs were repeated
 * @param lastChecksDisagree whether the oracle turned out flaky too late for that
 * @param unproven why the result is not known to be minimal, if ddmin itself cut runs short
 * @param witness present if the request wants one
 */
public record Conclusion(
    Status status,
    Optional<Flakiness> flakiness,
    boolean lastChecksDisagree,
    Optional<String> unproven,
    Optional<Witness> witness) {}
