package dev.ddmin.reduce.edit;

import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Habit;
import java.util.List;
import java.util.stream.Stream;

/** The passes of the default strategy, and the order in which they get their turn. */
public final class Schedule {
  /**
   * Passes whose moves compete. A stage has its turn only while no earlier one has a move left.
   *
   * @param leastShare the share of the text that a move must be expected to save
   * @param doubtful whether moves that will probably lose the failure are tried too
   */
  public record Stage(List<Pass> passes, double leastShare, boolean doubtful) {}

  static final List<Pass> LISTS =
      List.of(
          new Pass("garbage", 0.9, Lists::garbage),
          new Pass("nameless", 0.6, Habit.LEAVES_DANGLING_NAMES, Lists::regardlessOfNames),
          new Pass("list", 0.7, Lists::elements),
          new Pass("nest", 0.7, Nests::moves));

  static final List<Pass> NODES =
      List.of(
          new Pass("stub", 0.5, Stubs::moves),
          new Pass("hoist", 0.4, Hoists::moves),
          new Pass("trim", 0.3, Trims::moves),
          new Pass("rewrite", 0.3, Habit.MOVES_TEXT, Rewrites::moves));

  static final List<Pass> COUPLED =
      List.of(
          new Pass("undeclare", 0.4, Undeclare::moves),
          new Pass("position", 0.5, Positions::moves),
          new Pass("inline", 0.5, Habit.MOVES_TEXT, Inline::moves),
          new Pass("member", 0.3, Habit.MOVES_TEXT, Members::moves),
          new Pass("merge", 0.15, Merges::moves));

  static final List<Pass> WORDS =
      List.of(new Pass("rename", 0.8, Renames::moves), new Pass("literal", 0.4, Literals::moves));

  public static final List<Stage> TOP_LEVEL =
      List.of(new Stage(List.of(new Pass("top level", 0.9, Lists::topLevel)), 0, false));

  public static final List<Stage> TAIL =
      List.of(new Stage(LISTS, 0.05, false), new Stage(join(LISTS, NODES, COUPLED), 0.004, false));

  public static final List<Stage> STAGES =
      List.of(
          new Stage(LISTS, 0.05, false),
          new Stage(join(LISTS, NODES, COUPLED), 0, false),
          new Stage(WORDS, 0, false),
          new Stage(join(LISTS, NODES, COUPLED, WORDS), 0, true));

  private Schedule() {}

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static List<Pass> join(List<Pass>... groups) {
    return Stream.of(groups).flatMap(List::stream).toList();
  }
}
