package dev.ddmin.debug.symbolic;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Statement;
import java.util.function.IntSupplier;

/** Watches and steers a {@link Machine}. */
public interface Monitor {
  /** Thrown by a monitor to leave out the rest of the statement. */
  final class Skip extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Skip() {
      super(null, null, false, false);
    }
  }

  /** Thrown by a monitor that has seen enough. */
  final class Done extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Done() {
      super(null, null, false, false);
    }
  }

  /** Where this literal holds, the program crashes or does what is undefined. */
  void fault(int literal);

  /** The machine has come to a point, and has not yet run its code. */
  default void reach(Point point) {}

  /** The literal under which a condition is taken as true, given what evaluates it. */
  default int decide(Point point, IntSupplier test) {
    return test.getAsInt();
  }

  /** Whether the loop with this test may begin its body in this iteration. */
  default boolean mayRepeat(Point test, int iteration) {
    return true;
  }

  /** Whether a call may be made that has this depth. */
  default boolean mayCall(int depth) {
    return true;
  }

  /** Where this literal holds, opaque code is run that nothing is known of. */
  default void unknownEffect(int literal) {
    fault(literal);
  }

  default void pass(Statement.Gap gap) {}

  default void read(long cell) {}

  default void write(long cell, Value value) {}
}
