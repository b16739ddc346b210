package dev.ddmin.engine;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs searches whose oracle may be flaky. It trusts single runs until two of one candidate
 * disagree. Then it measures the failure's rate and runs the search again: the cache keeps every
 * run, so only the repeats that are missing cost anything.
 *
 * @param <C> the candidates
 */
public final class FlakySearchRunner<C> {
  private static final int FAILURES_MEASURED = 16;
  private static final int RUNS_MEASURED = 200;
  // The risks of taking a failing candidate for a passing one: where the end of a reduction makes
  // up for it, at that end, and where nothing does.
  private static final double EARLY_RISK = 0.12;
  private static final double PROOF_RISK = 0.01;
  private static final double STRICT_RISK = 0.001;
  private static final double ODDS = 15;
  private static final int RETRIES = 3;
  private static final String RATE = "rate";
  // So many runs of the original without a failure are an outage; or so few, if it then always
  // fails.
  private static final int LASTING_OUTAGE = 100;
  private static final int PASSING_OUTAGE = 3;
  // Of a failure that the original always shows, a result should show this share at least.
  private static final double NEARLY_ALWAYS = 0.8;

  /**
   * What was learned of a flaky failure.
   *
   * @param repeats the runs without a failure that made a pass, at the end
   * @param confidence the chance that those catch a candidate that fails as often as the result
   */
  public record Report(Rate before, Rate after, int repeats, double confidence) {}

  /** A search's result, its last failing candidate, and the state that came after that one. */
  private record End<C, R>(R result, C best, Search<C, R> tail) {}

  private final Engine<C> engine;
  private final C original;
  private final boolean told;
  private boolean watching = true;
  private boolean reduced;
  private final Consumer<Rate> onMeasured;
  private final Map<Digest, Rate> results = new HashMap<>();
  private Optional<Rate> before = Optional.empty();
  private Optional<Report> report = Optional.empty();
  private boolean repeatsUnresolved;
  private double odds = ODDS;
  private boolean allowsMisses = true;

  /**
   * For an original that has been seen to fail.
   *
   * @param told whether the failure is known to be flaky
   * @param onMeasured gets the original's rate, once
   */
  public FlakySearchRunner(Engine<C> engine, C original, boolean told, Consumer<Rate> onMeasured) {
    this.engine = engine;
    this.original = original;
    this.told = told;
    this.onMeasured = onMeasured;
  }

  public boolean isFlaky() {
    return told || (watching && engine.cache().isMixed());
  }

  /** From now on, runs that disagree have another explanation. */
  public void stopWatching() {
    watching = false;
  }

  /** Of the latest reduction, or else the latest search, if that was completed with repeats. */
  public Optional<Report> report() {
    return report;
  }

  /** The runs after which a failure would surely have shown, once its rate is known. */
  public Optional<Integer> patience() {
    return before.map(rate -> rate.repeats(STRICT_RISK));
  }

  /** What to throw when the original has just passed so many runs. It forgets their spell. */
  public Outage outage(int runs) {
    engine.cache().forgetSpell();
    return new Outage(runs);
  }

  /** The outcome of one candidate, after as many runs as that takes. */
  public Outcome outcome(C candidate, String step) throws Stopped {
    if (needsRepeats()) {
      requireRepeats(before.orElseThrow().repeats(STRICT_RISK));
    }
    return engine.run(new Search.Ask<>(candidate, step, 0, Search.Done::new));
  }

  /** Runs a search that builds on each pass, as an isolation does. */
  public <R> R run(Search<C, R> search) throws Stopped {
    Optional<Report> ofReduction = report;
    try {
      return run(search, STRICT_RISK, STRICT_RISK);
    } finally {
      report = reduced ? ofReduction : report;
    }
  }

  /** Runs a search that proves its result minimal by the questions after its last gain. */
  public <R> R reduce(Search<C, R> search) throws Stopped {
    reduced = true;
    return run(search, EARLY_RISK, PROOF_RISK);
  }

  private <R> R run(Search<C, R> search, double early, double proof) throws Stopped {
    report = Optional.empty();
    if (!told && !watching) {
      return engine.run(search);
    }
    while (!needsRepeats()) {
      Optional<R> steady = engine.runWhileSteady(search, original);
      if (steady.isPresent()) {
        return steady.get();
      }
    }
    Rate rate = before.orElseThrow();
    boolean always = rate.failures() == rate.runs();
    for (int retry = 0; ; retry++) {
      int repeats = rate.repeats(proof);
      End<C, R> end = prove(search, original, rate.repeats(early), repeats);
      Rate after = measure(end.best);
      if (after.high() < (always ? NEARLY_ALWAYS : rate.share() / 2) && retry < RETRIES) {
        // Some step got through by luck. All must now be surer, and the runs just made count.
        odds *= ODDS;
        allowsMisses = !always;
        continue;
      }
      if (after.miss(repeats) > 5 * proof) {
        repeats = after.repeats(proof);
        end = prove(end.tail, end.best, repeats, repeats);
        after = measure(end.best);
      }
      report = Optional.of(new Report(rate, after, repeats, 1 - after.miss(repeats)));
      return end.result;
    }
  }

  /** Searches with few repeats, and then asks all since the last gain again with many. */
  private <R> End<C, R> prove(Search<C, R> search, C best, int few, int many) throws Stopped {
    requireRepeats(few);
    End<C, R> end = engine.run(tracked(search, best, search));
    requireRepeats(many);
    return few == many ? end : engine.run(tracked(end.tail, end.best, end.tail));
  }

  private static <C, R> Search<C, End<C, R>> tracked(
      Search<C, R> state, C best, Search<C, R> tail) {
    if (state instanceof Search.Ask<C, R> ask) {
      return ask.leadingTo(
          seen -> {
            Search<C, R> next = ask.next().apply(seen);
            return seen.outcome() == FAIL
                ? tracked(next, ask.candidate(), next)
                : tracked(next, best, tail);
          });
    }
    return state.map(result -> new End<>(result, best, tail));
  }

  private void requireRepeats(int repeats) {
    RepeatPolicy policy =
        RepeatPolicy.flaky(before.orElseThrow(), repeats, odds, repeatsUnresolved);
    engine.usePolicy(allowsMisses ? policy : policy.withoutMisses());
  }

  /**
   * Measures the original's rate once runs disagree, unless it turns out that they did so for an
   * outage. Its earlier runs count, also those before a resumption.
   */
  private boolean needsRepeats() throws Stopped {
    if (before.isPresent() || !isFlaky()) {
      return isFlaky();
    }
    if (!told && wasOutage()) {
      return false;
    }
    Rate rate = measure(original, rateOf(original));
    repeatsUnresolved = engine.runsOf(original).unresolved() > 0;
    onMeasured.accept(rate);
    before = Optional.of(rate);
    results.put(engine.digest(original), rate);
    return true;
  }

  /** Whether nothing failed for one spell, and the original has always failed since. */
  private boolean wasOutage() throws Stopped {
    Cache cache = engine.cache();
    Digest digest = engine.digest(original);
    for (int misses = 0; engine.check(original, RATE).failures() == 0; ) {
      if (++misses == LASTING_OUTAGE && cache.missesInOneSpell(digest) > 0) {
        throw outage(misses);
      }
      if (misses == LASTING_OUTAGE) {
        return false;
      }
    }
    for (int i = 1; cache.missesInOneSpell(digest) >= PASSING_OUTAGE; i++) {
      if (i == FAILURES_MEASURED) {
        cache.forgetSpell();
        return true;
      }
      engine.check(original, RATE);
    }
    return false;
  }

  private Rate rateOf(C candidate) {
    Verdict seen = engine.runsOf(candidate);
    return new Rate(seen.failures(), seen.runs());
  }

  /** By fresh runs, since those that got it accepted were picked for failing. */
  private Rate measure(C result) throws Stopped {
    Digest digest = engine.digest(result);
    Rate rate = measure(result, results.getOrDefault(digest, new Rate(0, 0)));
    results.put(digest, rate);
    return rate;
  }

  private Rate measure(C candidate, Rate known) throws Stopped {
    Rate rate = known;
    while (rate.failures() < FAILURES_MEASURED && rate.runs() < RUNS_MEASURED) {
      rate = new Rate(rate.failures() + engine.check(candidate, RATE).failures(), rate.runs() + 1);
    }
    return rate;
  }
}
