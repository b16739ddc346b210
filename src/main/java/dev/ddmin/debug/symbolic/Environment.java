package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.state.Specification;
import java.util.List;

/**
 * What the code of a run refers to.
 *
 * @param selectors for each hole, the literal of each of its alternatives
 */
public record Environment(
    Program program,
    Specification specification,
    boolean evaluatesArgumentsBackwards,
    List<int[]> selectors) {
  public Environment with(List<int[]> others) {
    return new Environment(program, specification, evaluatesArgumentsBackwards, others);
  }
}
