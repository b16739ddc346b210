package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The control flow between points. It gives each of them its guard. */
public sealed interface Statement {
  /** The label of a jump that goes to the end of the innermost loop or switch. */
  String BREAK = "break";

  /** The label of a jump that goes to the end of the innermost loop's body. */
  String CONTINUE = "continue";

  /** Runs its point's code. */
  record Simple(Point point) implements Statement {}

  /** Its else branch is empty if the source has none. */
  record If(Point test, Statement then, Statement otherwise) implements Statement {}

  /** Any loop. The first clause of a {@code for} stands before it. */
  record Loop(Span span, Point test, Statement body, Statement step, boolean testsFirst)
      implements Statement {}

  /** A switch, and the values of its cases. */
  record Switch(Point subject, List<Long> values, Statement body) implements Statement {}

  /** A case of the innermost switch, or its default. */
  record Case(Optional<Long> value) implements Statement {}

  /** Goes forward to a label. */
  record Jump(Point point, String label) implements Statement {}

  /** Where a goto arrives. */
  record Label(String name) implements Statement {}

  /** Statements in turn. */
  record Sequence(List<Statement> statements) implements Statement {
    public static final Sequence EMPTY = new Sequence(List.of());
  }

  /**
   * Where a repair may insert a statement. Its id is its index in {@link Program#gaps}.
   *
   * @param block the braces around it, or the one statement of a body that has none
   * @param previous the statement before it
   * @param next the statement after it
   * @param nextPoint the point that follows at once, unless a loop comes back to that
   */
  record Gap(
      int id,
      String function,
      List<Variable> scope,
      Span block,
      boolean hasBraces,
      Optional<Span> previous,
      Optional<Span> next,
      Optional<Point> nextPoint)
      implements Statement {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Gap gap && id == gap.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }
}
