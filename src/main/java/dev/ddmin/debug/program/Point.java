package dev.ddmin.debug.program;

import dev.ddmin.input.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place at which the program can stop: before a simple statement, a declarator or a condition, or
 * at a function's closing brace. Its id is its index in {@link Program#points}.
 *
 * @param loops how many loops it is in
 * @param scope the local variables that can be named here
 */
public record Point(
    int id,
    Kind kind,
    String function,
    int line,
    Span span,
    int loops,
    List<Variable> scope,
    Expr code) {
  /** What the text in the span is. */
  public enum Kind {
    /** An expression and its semicolon. */
    STATEMENT,
    /** The first or third clause of a {@code for}, or the subject of a {@code switch}. */
    CLAUSE,
    /** A declarator with a value. */
    INITIALIZER,
    /** A declarator without one. As in gdb, the program does not stop there. */
    DECLARATOR,
    /** A whole static declaration. Nor does it stop there. */
    STATIC,
    /** A return statement. */
    RETURN,
    /** A break, continue or goto. */
    JUMP,
    IF,
    LOOP,
    /** The semicolon after which a {@code for} has no condition. */
    ENDLESS_LOOP,
    EXIT
  }

  public boolean isLoop() {
    return kind == Kind.LOOP || kind == Kind.ENDLESS_LOOP;
  }

  public boolean isCondition() {
    return kind == Kind.IF || isLoop();
  }

  public boolean canStop() {
    return kind != Kind.DECLARATOR && kind != Kind.STATIC;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Point point && id == point.id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
