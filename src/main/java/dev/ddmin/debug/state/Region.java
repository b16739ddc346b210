package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import java.util.List;
import java.util.Optional;

/**
 * A variable or a heap node.
 *
 * @param type void for a node whose type is not known
 * @param variable empty for a node
 * @param depth of a variable's frame, from 1 for main; 0 for a global or a node
 */
public record Region(
    long address,
    String name,
    Type type,
    int size,
    Optional<Variable> variable,
    int depth,
    List<Cell> cells) {
  public boolean isNode() {
    return variable.isEmpty();
  }
}
