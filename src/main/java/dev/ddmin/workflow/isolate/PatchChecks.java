package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Patch;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;

/**
 * The checks before and after a search for a patch. When runs in used trees disagree, each gets a
 * clean tree; when those disagree too, the failure is flaky.
 */
final class PatchChecks {
  // A patch is repeated where it was just built, so that costs a slow build little.
  private static final int RUNS_OF_THE_RESULT = 8;
  private static final int RUNS_OF_A_DOUBTED_END = 12;

  private final Session<Patch> session;
  private final WorkTrees<Patch> trees;
  private final Patch whole;
  private final Patch none;
  private final EndpointErrors ends;
  private final SearchRuntime runtime;
  private boolean clean;

  PatchChecks(
      Session<Patch> session,
      WorkTrees<Patch> trees,
      Patch whole,
      EndpointErrors ends,
      SearchRuntime runtime) {
    this.session = session;
    this.trees = trees;
    this.whole = whole;
    this.ends = ends;
    this.runtime = runtime;
    none = whole.with(new BitSet());
  }

  /** All the changes, for the kind of tree that can be trusted. */
  Patch start() {
    return clean ? whole.forCleanTree() : whole;
  }

  void checkEnds() throws IOException, Stopped {
    reproduce();
    if (!session.reusesBuilds()) {
      if (session.check(none) != PASS) {
        requirePasses(1);
      }
      return;
    }
    trees.reuse(true);
    if (session.known(whole.forCleanTree()).isPresent()) {
      turnToCleanTrees("the search that is resumed had its doubts");
    } else if (!session.isFlaky() && disagrees(whole)) {
      if (!session.isResumed()) {
        // Those runs all had clean trees.
        session.takeForFlaky(whole);
      }
      turnToCleanTrees("two runs of " + ends.bad() + " disagree");
    } else if (session.check(none) != PASS) {
      turnToCleanTrees(ends.good() + " passed only in a clean tree");
    } else if (!failsAgain(whole)) {
      // Otherwise every patch would pass, and all the changes would be called minimal.
      turnToCleanTrees(ends.bad() + " failed only in a clean tree");
    }
  }

  /** Whether it is this patch that makes the difference, also in clean trees. */
  boolean holds(Patch best, boolean isComplete) throws Stopped {
    boolean flaky = session.isFlaky();
    if (isComplete && !flaky && !isSteady(best, RUNS_OF_THE_RESULT)) {
      return false;
    }
    session.beginLastChecks();
    requirePasses(isComplete && flaky ? RUNS_OF_A_DOUBTED_END : 1);
    return best.equals(whole) || failsAgain(best.forCleanTree());
  }

  /**
   * After a patch that did not hold in clean trees. Says whether repeated runs are yet to be tried.
   */
  boolean takeForFlaky() throws Stopped {
    if (session.isFlaky() && clean) {
      return false;
    }
    // Workers have had clean trees from the start.
    clean = true;
    session.takeForFlaky(start());
    requirePasses(RUNS_OF_A_DOUBTED_END);
    session.repeat(start());
    return true;
  }

  private void reproduce() throws IOException, Stopped {
    try {
      session.reproduce();
    } catch (Problem problem) {
      if (session.known(whole).filter(outcome -> outcome != FAIL).isEmpty()) {
        throw problem;
      }
      boolean passes = session.known(whole).equals(Optional.of(PASS));
      Problem plain =
          passes && !ends.options().flaky()
              ? ends.badHasNotFailedYet(session)
              : ends.badDoesNotFail(session);
      throw passes && session.check(none) == FAIL ? ends.reversed(session) : plain;
    }
  }

  private void turnToCleanTrees(String why) throws Stopped {
    session.distrustBuilds();
    checkCleanTrees(why);
  }

  /** Checks the ends anew, to tell whether it was a stale build or a flaky failure. */
  void checkCleanTrees(String why) throws Stopped {
    clean = true;
    requirePasses(RUNS_OF_A_DOUBTED_END);
    session.repeat(start());
    boolean steady = isSteady(start(), RUNS_OF_A_DOUBTED_END);
    if (ends.options().flaky() || (steady && !session.isFlaky())) {
      runtime
          .observer()
          .notice(
              why + ", so incremental builds cannot be trusted; each run now gets a clean tree");
    }
    if (!steady || session.isFlaky()) {
      session.takeForFlaky(start());
    }
  }

  /** A passing side that fails even once would let any patch fail. */
  private void requirePasses(int runs) throws Stopped {
    Patch side = none.forCleanTree();
    if (!session.shows(side, PASS) && !disagrees(side)) {
      throw fails(side) ? ends.goodFails(session) : ends.goodIsUnresolved(session);
    }
    for (long left = missing(side, runs); left > 0 && !fails(side); left--) {
      session.repeat(side);
    }
    if (fails(side)) {
      throw ends.goodFailsSometimes(session);
    }
  }

  private boolean failsAgain(Patch patch) throws Stopped {
    boolean flaky = session.isFlaky();
    return session.shows(patch, FAIL) && (flaky || !disagrees(patch));
  }

  /** Whether it fails in all of so many runs, of which the earlier ones count. */
  private boolean isSteady(Patch patch, int runs) throws Stopped {
    for (long left = missing(patch, runs); left > 0 && fails(patch) && !disagrees(patch); left--) {
      session.repeat(patch);
    }
    return fails(patch) && !disagrees(patch);
  }

  /** A budget is for the search first. */
  private long missing(Patch patch, int runs) {
    long spare = runtime.runsLeft() / 4;
    return Math.min(spare, runs - session.runsOf(patch).map(Verdict::runs).orElse(0));
  }

  /** At least once. */
  private boolean fails(Patch patch) {
    return session.known(patch).equals(Optional.of(FAIL));
  }

  private boolean disagrees(Patch patch) {
    return fails(patch)
        && session.runsOf(patch).filter(seen -> seen.failures() < seen.runs()).isPresent();
  }
}
