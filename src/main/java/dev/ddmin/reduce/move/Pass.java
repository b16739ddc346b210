package dev.ddmin.reduce.move;

import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A kind of edit.
 *
 * @param prior how often its moves are expected to keep the failure, before any has been tried
 * @param moves all that it would try on a source
 */
public record Pass(String name, double prior, Habit habit, Function<Source, Stream<Move>> moves) {
  /** What a pass does on purpose, though it would be a bad sign in any other. */
  public enum Habit {
    NONE,
    LEAVES_DANGLING_NAMES,
    /** It puts what it deletes in another place. */
    MOVES_TEXT
  }

  public Pass(String name, double prior, Function<Source, Stream<Move>> moves) {
    this(name, prior, Habit.NONE, moves);
  }
}
