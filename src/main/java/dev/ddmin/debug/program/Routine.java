package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;

/**
 * A function of the source file.
 *
 * @param span its body, with the braces
 */
public record Routine(
    String name, Type result, List<Variable> parameters, Span span, Statement body, Point exit) {}
