package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;

/** One test of one commit. */
public record Run(int commit, Outcome outcome) {}
