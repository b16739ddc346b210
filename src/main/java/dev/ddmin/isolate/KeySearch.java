package dev.ddmin.isolate;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Dd;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.settings.KeyDiff;
import dev.ddmin.input.settings.KeyDiff.Change;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The search for the key that makes a settings file fail. It suspects the values first, then the
 * order of the keys, and last the rest of the text.
 */
public final class KeySearch {
  private static final String STEP = "key";
  private static final double LIKELY = 0.9;

  /** The passing file passes with the harmless changes, and fails with the suspects added. */
  private record Split(List<Change> harmless, List<List<Change>> suspects) {
    List<Change> all() {
      return with(suspects);
    }

    List<Change> with(List<List<Change>> groups) {
      return Stream.concat(harmless.stream(), groups.stream().flatMap(List::stream)).toList();
    }

    /** With each suspect as a group of its own. */
    Split ungrouped() {
      return new Split(harmless, suspects.stream().flatMap(List::stream).map(List::of).toList());
    }
  }

  private final KeyDiff diff;
  private final Bytes failing;

  private KeySearch(KeyDiff diff, Bytes failing) {
    this.diff = diff;
    this.failing = failing;
  }

  public static Search<Bytes, Difference<Bytes>> search(KeyDiff diff, Bytes failing) {
    return new KeySearch(diff, failing)
        .suspect(new Split(List.of(), List.of()), List.of(diff.ofValues(), diff.ofOrder()))
        .only(diff::isSound);
  }

  /** Adds one kind of change after another, until the file fails. */
  private Search<Bytes, Difference<Bytes>> suspect(Split known, List<List<List<Change>>> kinds) {
    if (kinds.isEmpty()) {
      return Isolation.search(new Difference<>(diff.apply(known.harmless), failing), List.of());
    }
    List<List<List<Change>>> others = kinds.subList(1, kinds.size());
    if (kinds.get(0).isEmpty()) {
      return suspect(known, others);
    }
    // Values that could not be tested may need the new order, so that comes first.
    Split more =
        new Split(
            known.harmless, Stream.concat(kinds.get(0).stream(), known.suspects.stream()).toList());
    return ask(
        more.all(),
        LIKELY,
        outcome ->
            switch (outcome) {
              case FAIL -> halve(more).then(found -> halve(found.ungrouped())).then(this::tryAlone);
              case PASS -> suspect(new Split(more.all(), List.of()), others);
              case UNRESOLVED -> suspect(more, others);
            });
  }

  /** Keys seldom need each other, and while they do not, each run rules out half. */
  private Search<Bytes, Split> halve(Split split) {
    List<List<Change>> suspects = split.suspects;
    if (suspects.size() < 2) {
      return new Search.Done<>(split);
    }
    List<List<Change>> front = suspects.subList(0, suspects.size() / 2);
    List<List<Change>> back = suspects.subList(front.size(), suspects.size());
    return ask(
        split.with(front),
        0.5,
        outcome ->
            switch (outcome) {
              case FAIL -> halve(new Split(split.harmless, front));
              case PASS -> halve(new Split(split.with(front), back));
              case UNRESOLVED ->
                  Dd.isolate(suspects)
                      .asking(STEP, groups -> diff.apply(split.with(groups)))
                      .map(pair -> between(split, pair));
            });
  }

  private static Split between(Split split, Difference<List<List<Change>>> pair) {
    Set<List<Change>> passing = Set.copyOf(pair.passing());
    return new Split(
        split.with(pair.passing()),
        pair.failing().stream().filter(group -> !passing.contains(group)).toList());
  }

  /** The result is easiest to read if its passing side is the user's own file. */
  private Search<Bytes, Difference<Bytes>> tryAlone(Split found) {
    if (found.harmless.isEmpty()) {
      return new Search.Done<>(sides(found));
    }
    Split alone = new Split(List.of(), found.suspects);
    return ask(
        alone.all(),
        LIKELY,
        outcome ->
            outcome == Outcome.FAIL
                ? halve(alone).map(this::sides)
                : new Search.Done<>(sides(found)));
  }

  private Difference<Bytes> sides(Split split) {
    return new Difference<>(diff.apply(split.harmless), diff.apply(split.all()));
  }

  private <R> Search<Bytes, R> ask(
      List<Change> changes, double failChance, Function<Outcome, Search<Bytes, R>> next) {
    return new Search.Ask<>(diff.apply(changes), STEP, failChance, next);
  }
}
