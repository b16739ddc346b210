package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection.Pause;
import dev.ddmin.core.culprit.Bisection.Probe;
import dev.ddmin.core.culprit.Finding.Kind;
import dev.ddmin.core.culprit.TestFinding.Verdict;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The bisection of one test of a suite, which has just failed at the bad end. What is expected of
 * the test chooses its runs. Its finding is that of a {@link Bisection}, which expects nothing.
 */
final class TestSearch {
  private static final int MOST_RUNS = 400;
  // A build at hand is used if it tells this share of what the best commit would.
  private static final double GOOD_ENOUGH = 0.4;
  // However wrong the expectation, it costs about two runs more.
  private static final double EVEN_SHARE = 0.25;
  private static final double SHARE_OF_CULPRITS = 0.6;
  private static final double NEARLY_SURE = 0.9;

  private final History history;
  private final Bisection bisection;
  private final Prior expected;
  private final double[] weights;
  private final IntPredicate mayLack;
  private final List<Run> runs;
  private Search<Probe, Pause> state;
  // It cannot be tested at the good end, so it is taken to pass wherever it may be missing.
  private boolean isNew;
  // For each commit what a run would tell, or 0 if that is too little; and the culprits it is for.
  private double[] gains = new double[0];
  private int culpritsKnown = -1;

  TestSearch(
      History history,
      Bisection bisection,
      Expectation expectation,
      IntPredicate mayLack,
      List<Run> runs) {
    this.mayLack = mayLack;
    this.history = history;
    this.bisection = bisection;
    this.runs = new ArrayList<>(runs);
    expected = Prior.inSuite(expectation.flakeRate());
    double[] suspicion =
        IntStream.range(0, history.size())
            .mapToDouble(c -> c == History.GOOD ? 0 : expectation.suspicion().applyAsDouble(c))
            .toArray();
    double mean = DoubleStream.of(suspicion).sum() / history.bad();
    weights =
        DoubleStream.of(suspicion).map(s -> EVEN_SHARE + (1 - EVEN_SHARE) * s / mean).toArray();
    state =
        new Ask<>(
            new Probe(History.GOOD, runs.size(), false),
            "ends",
            0,
            outcome -> bisection.weigh(evidence()));
  }

  int runs() {
    return runs.size();
  }

  /** Whether no commit has both failed and passed. */
  boolean isSteady() {
    return !evidence().isMixed();
  }

  /** Where it runs next, unless it had better wait for another build. */
  OptionalInt next(BitSet built, Set<Integer> culprits) {
    if (state instanceof Ask<Probe, Pause> check) {
      return OptionalInt.of(check.candidate().commit());
    }
    if (culpritsKnown != culprits.size()) {
      gains = gains(culprits);
      culpritsKnown = culprits.size();
    }
    return built.stream()
        .filter(commit -> gains[commit] > 0)
        .boxed()
        .max(Comparator.comparingDouble(commit -> gains[commit]))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** What a build of this commit is worth to it, while it waits for one. */
  double gain(int commit) {
    return gains[commit];
  }

  /** As {@link Bisection#probabilities}. */
  double[] probabilities() {
    return bisection.probabilities(evidence().runs());
  }

  /** Takes in a run, and gives the test's finding if that was the last. */
  Optional<TestFinding> record(Run run) {
    runs.add(run);
    culpritsKnown = -1;
    state =
        state instanceof Ask<Probe, Pause> check
            ? check.next().apply(new Observation(heard(run)))
            : bisection.weigh(evidence());
    if (!isNew && finding().filter(found -> found.kind() == Kind.GOOD_UNRESOLVED).isPresent()) {
      isNew = true;
      state = bisection.weigh(evidence());
    }
    Optional<Finding> finding = finding();
    if (finding.isEmpty() && runs.size() < MOST_RUNS) {
      return Optional.empty();
    }
    Verdict verdict = verdict(finding.map(Finding::kind).orElse(Kind.INCONCLUSIVE), finding);
    return Optional.of(new TestFinding(verdict, finding, List.copyOf(runs)));
  }

  /** For a search that is stopped. */
  TestFinding unfinished() {
    return new TestFinding(Verdict.UNRESOLVED, Optional.empty(), List.copyOf(runs));
  }

  private Verdict verdict(Kind kind, Optional<Finding> finding) {
    boolean isMixed = new Evidence(runs).isMixed();
    return switch (kind) {
      case CULPRIT -> parentsPassed(finding.orElseThrow()) ? Verdict.BROKEN : Verdict.UNRESOLVED;
      case ALWAYS_FAILS -> Verdict.ALREADY_FAILING;
      case FLAKE, INCONCLUSIVE -> isMixed ? Verdict.FLAKY : Verdict.UNRESOLVED;
      // A failure that does not come back is the commonest flake of all.
      case ENVIRONMENT ->
          isMixed && runs.get(runs.size() - 1).outcome() == PASS
              ? Verdict.FLAKY
              : Verdict.UNRESOLVED;
      default -> Verdict.UNRESOLVED;
    };
  }

  /** A commit that adds a failing test has broken nothing. */
  private boolean parentsPassed(Finding finding) {
    return !isNew
        || history.parents(finding.blamed().get(0)).stream()
            .anyMatch(parent -> runs.contains(new Run(parent, PASS)));
  }

  private double[] gains(Set<Integer> culprits) {
    Pause pause = pause();
    double share = culprits.isEmpty() ? 0 : SHARE_OF_CULPRITS;
    double[] mixed = DoubleStream.of(weights).map(weight -> weight * (1 - share)).toArray();
    culprits.forEach(commit -> mixed[commit] += share * history.bad() / culprits.size());
    Posterior informed = new Posterior(history, expected, pause.evidence(), c -> mixed[c]);
    // From here on it is the doubts of the one that decides which have to be laid to rest.
    boolean isSure =
        Math.max(informed.nobody(), informed.probability(informed.leader())) >= NEARLY_SURE;
    Prospects prospects =
        new Prospects(history, pause.evidence(), isSure ? pause.posterior() : informed);
    double[] all = IntStream.range(0, history.size()).mapToDouble(prospects::information).toArray();
    double most = DoubleStream.of(all).max().orElseThrow();
    for (int commit = 0; commit < all.length; commit++) {
      all[commit] = all[commit] >= GOOD_ENOUGH * most ? all[commit] : 0;
    }
    if (!(most > 0)) {
      all[history.bad()] = Double.MIN_NORMAL;
    }
    return all;
  }

  private Pause pause() {
    return ((Done<Probe, Pause>) state).result();
  }

  private Optional<Finding> finding() {
    return state instanceof Done<Probe, Pause> done ? done.result().finding() : Optional.empty();
  }

  private Evidence evidence() {
    return new Evidence(runs.stream().map(run -> new Run(run.commit(), heard(run))).toList());
  }

  private Outcome heard(Run run) {
    return isNew && run.outcome() == UNRESOLVED && mayLack.test(run.commit())
        ? PASS
        : run.outcome();
  }
}
