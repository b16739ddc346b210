package dev.ddmin.session;

import dev.ddmin.engine.Rate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.process.Confinement;
import dev.ddmin.process.Runner;
import dev.ddmin.request.OracleSpec;

/** Tells the user how far the oracle can be trusted. */
record OracleWarnings(OracleSpec oracle, SearchRuntime runtime) {
  private static final int FEWEST_FAILURES = 4;

  void beforeFirstRun() {
    if (runtime.statistics().runs() > 0) {
      return;
    }
    if (oracle.comparesUnchecked()) {
      runtime
          .observer()
          .notice(
              "warning: without --valid, the result may differ only because it is no longer a"
                  + " valid input, say by undefined behaviour");
    }
    if (!oracle.unconfined()
        && !runtime.resources().workers().isRemote()
        && !Confinement.isPossible()) {
      runtime
          .observer()
          .notice(
              "this system cannot confine runs, so a candidate may change any file that you may;"
                  + " --unconfined leaves this notice out");
    }
    if (!Runner.isolatesCommands()) {
      runtime
          .observer()
          .notice(
              "the native library did not load: runs share this terminal, and a signal shows as an"
                  + " exit status of 128 and up");
    }
  }

  /** Once the original's rate is known. */
  void announce(Rate rate) {
    String fails = "the original fails in " + Flakiness.Measure.of(rate);
    if (rate.failures() < FEWEST_FAILURES) {
      throw new Problem(
          Reason.NOT_REPRODUCED,
          fails
              + ", too seldom to search. Have the oracle repeat the test, and check that no run"
              + " spoils the next.");
    }
    runtime
        .observer()
        .notice(
            (oracle.flaky() ? "" : "two runs of one candidate disagree, so --flaky is now on: ")
                + fails);
  }
}
