package dev.ddmin.locate;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;

/**
 * What the program did with one input.
 *
 * @param counts how often it passed each point of a {@link Spectrum}, a byte for each
 */
public record Profile(Bytes input, Outcome outcome, Bytes counts) {}
