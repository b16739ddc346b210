package dev.ddmin.core.culprit;

import dev.ddmin.core.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * What became of one test of a suite.
 *
 * @param finding present if the test failed at the bad end, and its search came to an end
 */
public record TestFinding(Verdict verdict, Optional<Finding> finding, List<Run> runs) {
  /** A test's state at the bad end. */
  public enum Verdict {
    /** One commit is to blame. */
    BROKEN,
    PASSES,
    /** It fails now and then, and no commit is to blame. */
    FLAKY,
    /** It fails at the good end too. */
    ALREADY_FAILING,
    /** It does not pass, and the runs did not tell why. */
    UNRESOLVED,
    NOT_RUN
  }

  /** The commit that broke it. */
  public Optional<Integer> culprit() {
    return finding.filter(any -> verdict == Verdict.BROKEN).map(found -> found.blamed().get(0));
  }

  /** The share of its resolved runs that failed. */
  public double failRate() {
    return new Evidence(runs).total().failRate();
  }

  public List<Outcome> outcomesAt(int commit) {
    return runs.stream().filter(run -> run.commit() == commit).map(Run::outcome).toList();
  }

  /** The same, once it is known that the blame cannot be verified. */
  public TestFinding withdrawn() {
    return new TestFinding(Verdict.UNRESOLVED, finding.map(Finding::withdrawn), runs);
  }
}
