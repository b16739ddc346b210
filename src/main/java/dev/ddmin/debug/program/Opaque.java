package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;
import java.util.Optional;

/**
 * Code that has no translation, such as a call into a library. What it does in the real program is
 * recorded, and stands in for it.
 *
 * @param declared the array, struct or static variable that it initialises
 */
public record Opaque(
    int id, Span span, boolean hasValue, List<Variable> inputs, Optional<Variable> declared) {}
