package dev.ddmin.core.search;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The isolating algorithm of Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing
 * Input" (2002). It grows a passing set P and shrinks a failing set F until they nearly meet.
 *
 * @param <T> the deltas
 */
public final class Dd<T> {
  /** In the order they are tried, each for every part of F - P before the next. */
  private enum Rule {
    REDUCE_TO_SUBSET(true, FAIL),
    INCREASE_TO_COMPLEMENT(false, PASS),
    INCREASE_TO_SUBSET(true, PASS),
    REDUCE_TO_COMPLEMENT(false, FAIL);

    /** Whether the rule tests P + part, or else F - part. */
    final boolean subset;

    final Outcome firesOn;

    Rule(boolean subset, Outcome firesOn) {
      this.subset = subset;
      this.firesOn = firesOn;
    }
  }

  private static final List<Rule> RULES = List.of(Rule.values());

  // Sets are ascending positions in this list, so equal deltas stay apart and keep their order.
  private final List<T> deltas;

  private Dd(List<T> deltas) {
    this.deltas = List.copyOf(deltas);
  }

  /**
   * Searches for a passing and a failing sublist whose difference is 1-minimal. The caller has seen
   * that all the deltas together fail and that none pass.
   */
  public static <T> Search<List<T>, Difference<List<T>>> isolate(List<T> deltas) {
    return new Dd<>(deltas).dd(List.of(), IntStream.range(0, deltas.size()).boxed().toList(), 2);
  }

  private Search<List<T>, Difference<List<T>>> dd(
      List<Integer> passing, List<Integer> difference, int n) {
    return difference.size() < 2
        ? done(passing, difference)
        : attempt(passing, new Partition<>(difference, n), 0, 0);
  }

  private Search<List<T>, Difference<List<T>>> attempt(
      List<Integer> passing, Partition<Integer> delta, int ruleIndex, int i) {
    if (i == delta.n()) {
      return attempt(passing, delta, ruleIndex + 1, 0);
    }
    if (ruleIndex == RULES.size()) {
      return delta.isFinest()
          ? done(passing, delta.whole())
          : attempt(passing, delta.refined(), 0, 0);
    }
    Rule rule = RULES.get(ruleIndex);
    List<Integer> added = rule.subset ? delta.part(i) : delta.complement(i);
    List<Integer> candidate = union(passing, added);
    int n = ruleIndex < 2 ? 2 : Math.max(delta.n() - 1, 2);
    return new Ask<>(
        select(candidate),
        rule.subset ? "subset" : "complement",
        rule.subset ? 1.0 / delta.n() : 0.5,
        outcome -> {
          if (outcome != rule.firesOn) {
            return attempt(passing, delta, ruleIndex, i + 1);
          }
          return outcome == FAIL
              ? dd(passing, added, n)
              : dd(candidate, rule.subset ? delta.complement(i) : delta.part(i), n);
        });
  }

  private Search<List<T>, Difference<List<T>>> done(
      List<Integer> passing, List<Integer> difference) {
    return new Done<>(new Difference<>(select(passing), select(union(passing, difference))));
  }

  private List<T> select(List<Integer> positions) {
    return positions.stream().map(deltas::get).toList();
  }

  private static List<Integer> union(List<Integer> a, List<Integer> b) {
    return Stream.concat(a.stream(), b.stream()).sorted().toList();
  }
}
