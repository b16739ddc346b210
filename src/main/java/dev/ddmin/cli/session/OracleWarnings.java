package dev.ddmin.cli.session;

import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.engine.FlakySearchRunner;
import dev.ddmin.engine.Rate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.process.Runner;
import dev.ddmin.report.Flakiness;

/** Tells the user how far the oracle can be trusted. */
public record OracleWarnings(OracleOptions options, Context context) {
  private static final int FEWEST_FAILURES = 4;

  /** Before the first run of a command, which may have several searches. */
  public void warn() {
    if (context.statistics().runs() > 0) {
      return;
    }
    if (options.comparesUnchecked()) {
      say(
          "warning: without --valid, the result may differ only because it is no longer a"
              + " valid input, say by undefined behaviour");
    }
    if (!Runner.isolatesCommands()) {
      say(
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
    say(
        (options.flaky ? "" : "two runs of one candidate disagree, so --flaky is now on: ")
            + fails);
  }

  /** At the end. */
  void conclude(FlakySearchRunner<?> sceptic, boolean complete) {
    if (sceptic.report().isPresent()) {
      Flakiness flakiness = Flakiness.of(sceptic.report().get());
      context.summary().put("flaky", flakiness);
      context.dossier().ifPresent(dossier -> dossier.fact("Flaky", flakiness.toString()));
      say(flakiness.toString());
    } else if (complete && sceptic.isFlaky() && !options.flaky) {
      say(
          "warning: the last checks disagree with earlier runs; if the failure comes and goes, add"
              + " --flaky");
    }
  }

  private void say(String message) {
    context.console().notice(message);
  }
}
