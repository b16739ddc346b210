package dev.ddmin.isolate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.core.search.Search.Ask;
import dev.ddmin.core.search.Search.Done;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.Groups.Level;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Shrinks a patch that makes a passing tree fail: by files, then hunks, then lines. Most parts of a
 * patch do not build, so at each level it first asks only for parts that have all they seem to
 * need.
 */
public final class PatchSearch {
  // The empty patch is known to pass.
  private static final double NOTHING_NEEDED = 0;

  private final Needs needs;
  private final Unit unit;

  private PatchSearch(Patch patch, Unit unit) {
    this.needs = new Needs(patch.changes());
    this.unit = unit;
  }

  /**
   * Searches for a failing part of the patch that is 1-minimal in the last of the units.
   *
   * @param whole split by lines
   */
  public static Search<Patch, Patch> minimize(Patch whole, List<Unit> units) {
    PatchSearch byLine = new PatchSearch(whole, Unit.LINE);
    Search<Patch, Patch> search =
        byLine
            .coarse(whole, Level.FILE)
            .then(patch -> byLine.coarse(patch, Level.HUNK))
            .then(patch -> byLine.drop(patch, Level.HUNK, false));
    for (int i = 0; i < units.size(); i++) {
      Unit unit = units.get(i);
      boolean isSplit = i == 0 && unit == Unit.LINE;
      search = search.then(patch -> isSplit ? byLine.fine(patch) : splitAnew(patch, unit));
    }
    return search;
  }

  private static Search<Patch, Patch> splitAnew(Patch patch, Unit unit) {
    Patch split = Patch.between(patch.changes().before(), patch.tree(), unit);
    return new PatchSearch(split, unit).fine(patch.clean() ? split.forCleanTree() : split);
  }

  private Search<Patch, Patch> coarse(Patch start, Level level) {
    return untilStable(start, patch -> drop(patch, level, true))
        .then(patch -> alone(patch, level, new Groups(patch, level), 0));
  }

  /** The last round drops nothing, and so has tried to drop each step by itself. */
  private Search<Patch, Patch> fine(Patch start) {
    return untilStable(
        start, patch -> drop(patch, Level.STEP, true).then(less -> drop(less, Level.STEP, false)));
  }

  private Search<Patch, Patch> drop(Patch patch, Level level, boolean withNeeds) {
    Groups groups = new Groups(patch, level);
    UnaryOperator<BitSet> closure =
        withNeeds ? chosen -> groups.closure(chosen, needs) : UnaryOperator.identity();
    return new ListSearch(groups.size(), closure, NOTHING_NEEDED, groups.size())
        .minimize(new BitSet())
        .only(chosen -> !chosen.isEmpty())
        .asking(name(level), groups::select)
        .map(result -> groups.select(result.kept()));
  }

  /** Innocent groups that need each other unseen never go one by one, but one group may suffice. */
  private Search<Patch, Patch> alone(Patch patch, Level level, Groups groups, int from) {
    for (int group = from; group < groups.size(); group++) {
      BitSet one = new BitSet();
      one.set(group);
      BitSet closed = groups.closure(one, needs);
      if (closed.cardinality() < groups.size()) {
        Patch part = groups.select(closed);
        int next = group + 1;
        return new Ask<>(
            part,
            name(level),
            1.0 / groups.size(),
            outcome -> outcome == FAIL ? coarse(part, level) : alone(patch, level, groups, next));
      }
    }
    return new Done<>(patch);
  }

  private String name(Level level) {
    return switch (level) {
      case FILE -> "file";
      case HUNK -> "hunk";
      case STEP -> unit.toString();
    };
  }

  private static Search<Patch, Patch> untilStable(
      Patch start, Function<Patch, Search<Patch, Patch>> round) {
    return round
        .apply(start)
        .then(patch -> patch.equals(start) ? new Done<>(patch) : untilStable(patch, round));
  }
}
