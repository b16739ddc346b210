package dev.ddmin.debug.repair;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Statement;
import dev.ddmin.debug.state.Position;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What one formula lets a repair change. All else is locked.
 *
 * @param assignable whether an inserted statement may assign to a variable or a field
 * @param freeBranches those that the user has seen, but that the repair need not take
 * @param isWide whether an expression may be replaced by one that is quite unlike it
 */
record Scope(
    Set<Point> points,
    Set<Statement.Gap> gaps,
    Predicate<Expr> assignable,
    Set<Position> freeBranches,
    boolean isWide,
    boolean insertsReturns) {}
