package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.FileChange;
import dev.ddmin.input.Patch;
import dev.ddmin.input.TreeDiff;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.StaleBuilds.End;
import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The checks before and after a search for a patch. When runs in used trees disagree, each gets a
 * clean tree; when those disagree too, the failure is flaky.
 */
final class PatchChecks {
  // A patch is repeated where it was just built, so that costs a slow build little.
  private static final int RUNS_OF_THE_RESULT = 8;
  private static final int RUNS_OF_A_DOUBTED_END = 12;
  private static final int SMALLER_PATCHES = 9;
  private static final int EXTRA_RUNS = 3;

  private final Session<Patch> session;
  private final StaleBuilds builds;
  private final Patch whole;
  private final Patch none;
  private final EndpointErrors ends;
  private final SearchRuntime runtime;

  PatchChecks(
      Session<Patch> session,
      WorkTrees<Patch> trees,
      Patch whole,
      EndpointErrors ends,
      SearchRuntime runtime) {
    this.session = session;
    builds = new StaleBuilds(session, trees, runtime.observer());
    this.whole = whole;
    this.ends = ends;
    this.runtime = runtime;
    none = whole.with(new BitSet());
  }

  /** All the changes, for the kind of tree that can be trusted. */
  Patch start() {
    return builds.areDistrusted() ? whole.forCleanTree() : whole;
  }

  void checkEnds() throws IOException, Stopped {
    reproduce();
    if (!session.reusesBuilds()) {
      if (session.check(none) != PASS) {
        requirePasses(1);
      }
      return;
    }
    End good = new End(ends.good(), PASS, 1, used -> session.check(none));
    End bad = new End(ends.bad(), FAIL, 1, used -> failsAgain(whole) ? FAIL : PASS);
    if (session.known(whole.forCleanTree()).isPresent()) {
      turnToCleanTrees("the search that is resumed had its doubts");
    } else if (!session.isFlaky() && disagrees(whole)) {
      if (!session.isResumed()) {
        // Those runs all had clean trees.
        session.takeForFlaky(whole);
      }
      turnToCleanTrees("two runs of " + ends.bad() + " disagree");
    } else if (!builds.showsInUsedTrees(good)) {
      turnToCleanTrees(good.sign());
    } else if (!builds.showsInUsedTrees(bad)) {
      // Otherwise every patch would pass, and all the changes would be called minimal.
      turnToCleanTrees(bad.sign());
    }
  }

  /** Whether it is this patch that makes the difference, also in clean trees. */
  boolean holds(Patch best, boolean isComplete) throws Stopped {
    boolean flaky = session.isFlaky();
    // With repeats and clean trees, the search itself has made sure of each change.
    boolean isSure = flaky && !session.reusesBuilds();
    List<Patch> smaller = isComplete && !isSure ? smallerPatches(best) : List.of();
    // Their runs show a flaky failure too, and so take the place of repeats.
    int runs = Math.min(RUNS_OF_THE_RESULT, RUNS_OF_THE_RESULT + EXTRA_RUNS - smaller.size());
    if (isComplete && !flaky && !isSteady(best, runs)) {
      return false;
    }
    session.beginLastChecks();
    requirePasses(isComplete && flaky ? RUNS_OF_A_DOUBTED_END : 1);
    if (!best.equals(whole) && !failsAgain(best.forCleanTree())) {
      return false;
    }
    for (Patch patch : smaller) {
      // A lucky pass, or a build that missed a dependency, may have kept a change in.
      if (session.repeat(patch.forCleanTree()) == FAIL) {
        return false;
      }
    }
    return true;
  }

  /**
   * The patch without each of its changes, as far as there are runs for that. Those of files with
   * few changes come first, for a change that is not needed tends to stand alone.
   */
  private List<Patch> smallerPatches(Patch best) {
    TreeDiff changes = best.changes();
    Map<FileChange, Long> counts =
        best.steps().stream()
            .boxed()
            .collect(Collectors.groupingBy(changes::file, Collectors.counting()));
    return best.steps().stream()
        .boxed()
        .sorted(Comparator.comparingLong(step -> counts.getOrDefault(changes.file(step), 0L)))
        .limit(Math.max(0, Math.min(SMALLER_PATCHES, runtime.runsLeft() / 4)))
        .map(
            step -> {
              BitSet rest = (BitSet) best.steps().clone();
              rest.clear(step);
              return best.with(rest);
            })
        // Some steps imply others, as the edit of a new file does its creation.
        .filter(patch -> !patch.steps().isEmpty() && !patch.effects().equals(best.effects()))
        .toList();
  }

  /**
   * After a patch that did not hold in clean trees. Says whether repeated runs are yet to be tried.
   */
  boolean takeForFlaky() throws Stopped {
    if (session.isFlaky() && builds.areDistrusted()) {
      return false;
    }
    // Workers have had clean trees from the start.
    builds.distrust();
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

  /** Checks the ends anew, to tell whether it was a stale build or a flaky failure. */
  void turnToCleanTrees(String sign) throws Stopped {
    builds.distrust();
    requirePasses(RUNS_OF_A_DOUBTED_END);
    session.repeat(start());
    boolean steady = isSteady(start(), RUNS_OF_A_DOUBTED_END);
    if (ends.options().flaky() || (steady && !session.isFlaky())) {
      builds.announce(sign);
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
