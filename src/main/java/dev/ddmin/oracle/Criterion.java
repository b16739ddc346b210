package dev.ddmin.oracle;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells an outcome from what the oracle's command did. It is called from many threads. */
@FunctionalInterface
public interface Criterion {
  /** What {@code git bisect run} takes for "cannot be tested". */
  Exit SKIP = Exit.status(125);

  /** Runs a further command on the same candidate, in a fresh directory. */
  @FunctionalInterface
  interface Rerun {
    Execution run(Invocation other) throws IOException, InterruptedException;
  }

  Outcome judge(Candidate candidate, Execution execution, Rerun rerun)
      throws IOException, InterruptedException;

  /** An interestingness test: it exits 0 when the bug is there. */
  static Criterion script() {
    return (candidate, execution, rerun) -> {
      Exit exit = execution.exit();
      if (exit.kind() != Exit.Kind.STATUS || exit.number() >= 125) {
        return UNRESOLVED;
      }
      return exit.number() == 0 ? FAIL : PASS;
    };
  }

  /** The command prints all the patterns and ends in this way; if none is given, by itself. */
  static Criterion described(Optional<Exit> end, List<Pattern> patterns) {
    return (candidate, execution, rerun) -> {
      Exit exit = execution.exit();
      if (end.map(exit::equals).orElse(!exit.hitLimit())) {
        String text = patterns.isEmpty() ? "" : execution.text();
        if (patterns.stream().allMatch(pattern -> pattern.matcher(text).find())) {
          return FAIL;
        }
      }
      return exit.equals(Exit.SUCCESS) ? PASS : UNRESOLVED;
    };
  }

  /** The rule of {@code git bisect run}, for a command that also prints all the patterns. */
  static Criterion anyFailure(List<Pattern> patterns) {
    Criterion printing = described(Optional.empty(), patterns);
    return (candidate, execution, rerun) -> {
      if (execution.exit().equals(Exit.SUCCESS)) {
        return PASS;
      }
      return execution.exit().equals(SKIP)
          ? UNRESOLVED
          : printing.judge(candidate, execution, rerun);
    };
  }

  /** This criterion, except that a run that prints any of the patterns is unresolved. */
  default Criterion unless(List<Pattern> patterns) {
    return (candidate, execution, rerun) -> {
      String text = patterns.isEmpty() ? "" : execution.text();
      return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find())
          ? UNRESOLVED
          : judge(candidate, execution, rerun);
    };
  }
}
