package dev.ddmin.workflow.args;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.session.Conclusion;
import java.util.List;
import java.util.Optional;

/**
 * The sets of arguments that each bring an outcome about.
 *
 * @param sets if the search was stopped, the last may not be minimal
 * @param lines the sets as text, a line for each
 */
public record ArgsResult(
    Arguments given,
    Outcome effect,
    List<Arguments> sets,
    Bytes lines,
    Optional<String> output,
    Conclusion conclusion) {}
