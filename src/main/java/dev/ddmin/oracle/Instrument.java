package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.util.Map;

/** Measures runs through their environment. It is called from many threads. */
public interface Instrument {
  /** Leaves runs as they are. */
  Instrument NONE = new Instrument() {};

  /** What can be done in one run, whose candidate is in place and built. */
  interface Steps {
    /** Runs the test, with these variables beside the user's. */
    Execution test(Map<String, String> variables) throws IOException, InterruptedException;

    /** Runs a command of the instrument's own, which the oracle knows nothing of. */
    Execution run(Invocation tool) throws IOException, InterruptedException;

    /** The outcome, if the test did this. That may clear the site. */
    Outcome judge(Execution test) throws IOException, InterruptedException;
  }

  /** The variables that every command of a run gets. */
  default Map<String, String> variables(Site site) {
    return Map.of();
  }

  /** Whether it changes what the program does with this candidate. */
  default boolean altersProgram(Candidate candidate) {
    return false;
  }

  /** Runs the test and judges it. */
  default Outcome observe(Candidate candidate, Site site, Steps steps)
      throws IOException, InterruptedException {
    return steps.judge(steps.test(Map.of()));
  }
}
