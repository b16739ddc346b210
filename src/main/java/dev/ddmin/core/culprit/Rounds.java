package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import java.util.List;

/**
 * A search that asks for runs of many tests at once. No run of a round depends on another, so they
 * may be made in any order. Nobody looks beyond a round, since a wrong guess would cost a build.
 */
public interface Rounds {
  /** One run of a test, by its number, on a commit. */
  record TestRun(int test, int commit) {}

  /** The next round, with at most one run for each test. It is empty once the search is over. */
  List<TestRun> next();

  /** Takes in one run of the present round. */
  void record(TestRun run, Outcome outcome);
}
