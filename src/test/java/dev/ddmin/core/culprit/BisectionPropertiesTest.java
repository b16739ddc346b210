package dev.ddmin.core.culprit;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection.Probe;
import dev.ddmin.core.search.Search;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BisectionPropertiesTest {
  @Property(tries = 500, seed = "1")
  void blamesExactlyTheCommitsThatNoRunCouldTellFromTheCulprit(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 40) int bad,
      @ForAll @IntRange(max = 60) int percentUnresolved,
      @ForAll @IntRange(min = 1, max = 5) int workers) {
    SplittableRandom random = new SplittableRandom(seed);
    List<List<Integer>> parents = tangle(bad, random);
    int culprit = 1 + random.nextInt(bad);
    BitSet broken = new BitSet();
    IntStream.range(1, bad).forEach(c -> broken.set(c, random.nextInt(100) < percentUnresolved));
    BitSet failing = failing(parents, broken, culprit);

    Finding finding =
        Bisection.of(parents, 0.999, OptionalDouble.empty(), workers)
            .search(List.of())
            .run(p -> broken.get(p.commit()) ? UNRESOLVED : failing.get(p.commit()) ? FAIL : PASS);

    assertThat(finding.blamed())
        .isEqualTo(
            IntStream.rangeClosed(1, bad)
                .filter(commit -> failing(parents, broken, commit).equals(failing))
                .boxed()
                .toList());
  }

  @Property(tries = 40, seed = "1")
  void endsTheSameWayTwiceWhateverTheOutcomes(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 20) int bad,
      @ForAll @IntRange(min = 1, max = 5) int workers) {
    Search<Probe, Finding> search =
        Bisection.of(tangle(bad, new SplittableRandom(seed)), 0.99, OptionalDouble.of(0.2), workers)
            .search(List.of());
    Oracle<Probe> dice =
        probe -> Outcome.values()[new SplittableRandom(seed + probe.serial()).nextInt(3)];

    Finding finding = search.run(dice);

    assertThat(finding.confidence()).isBetween(0.0, 1.0);
    assertThat(search.run(dice)).isEqualTo(finding);
  }

  /** A history of interleaved branches, whose loose tips the bad end merges. */
  private static List<List<Integer>> tangle(int bad, SplittableRandom random) {
    List<List<Integer>> parents = new ArrayList<>(List.of(List.of()));
    TreeSet<Integer> tips = new TreeSet<>(List.of(0));
    for (int commit = 1; commit < bad; commit++) {
      List<Integer> own =
          random.ints(1 + random.nextInt(2), Math.max(0, commit - 5), commit).boxed().toList();
      parents.add(own);
      own.forEach(tips::remove);
      tips.add(commit);
    }
    parents.add(List.copyOf(tips));
    return parents;
  }

  private static BitSet failing(List<List<Integer>> parents, BitSet broken, int culprit) {
    BitSet failing = new BitSet();
    for (int commit = culprit; commit < parents.size(); commit++) {
      failing.set(commit, commit == culprit || parents.get(commit).stream().anyMatch(failing::get));
    }
    failing.andNot(broken);
    return failing;
  }
}
