package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import java.util.Optional;

/**
 * One run of the oracle: its outcome, and the last command that it came to.
 *
 * @param before the run as far as the command before that
 */
public record Trial(
    Outcome outcome,
    Invocation invocation,
    Command command,
    Execution execution,
    Site site,
    Optional<Trial> before) {
  public Trial with(Outcome other) {
    return new Trial(other, invocation, command, execution, site, before);
  }
}
