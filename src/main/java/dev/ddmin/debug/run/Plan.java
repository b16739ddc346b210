package dev.ddmin.debug.run;

import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.state.Position;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How the program is to go on from where it stands, and where it is to stop. */
public final class Plan {
  private static final long STEPS = 20_000_000;
  private static final int HEADER = 8 * Long.BYTES;
  private static final long HASH_FACTOR = 1_000_003;

  /** In which calls a point stops the program, as seen from the present one. */
  public enum Where {
    SAME_CALL(1),
    CALLERS(2),
    CALLEES(4),
    BREAKPOINT(8);

    private final int bit;

    Where(int bit) {
      this.bit = bit;
    }
  }

  /** What to make of the condition at which the program stands. */
  public enum Force {
    NONE(0),
    TRUE(1),
    FALSE(2),
    FLIP(3);

    private final int code;

    Force(int code) {
      this.code = code;
    }
  }

  private final List<Point> points;
  private final byte[] flags;
  private Force force = Force.NONE;
  private boolean skips;
  private Optional<Position> target = Optional.empty();

  public Plan(Program program) {
    points = program.points();
    flags = new byte[points.size()];
  }

  public Plan stop(Where where, Predicate<Point> filter) {
    points.stream()
        .filter(point -> point.canStop() && filter.test(point))
        .forEach(point -> flags[point.id()] |= (byte) where.bit);
    return this;
  }

  public Plan stopAt(Position position) {
    target = Optional.of(position);
    return this;
  }

  public Plan force(Force how) {
    force = how;
    return this;
  }

  /** Whether to leave out the code of the point at which the program stands. */
  public Plan skip(boolean skip) {
    skips = skip;
    return this;
  }

  /** The bytes of {@code ddmin_plan}. */
  byte[] encode(long serial, boolean records, long seed) {
    return ByteBuffer.allocate(HEADER + flags.length)
        .order(ByteOrder.nativeOrder())
        .putLong(STEPS)
        .putLong(records ? 1 : 0)
        .putLong(serial)
        .putLong(force.code)
        .putLong(skips ? 1 : 0)
        .putLong(target.map(position -> position.point().id()).orElse(-1))
        .putLong(target.map(Plan::hash).orElse(0L))
        .putLong(seed)
        .put(flags)
        .array();
  }

  private static long hash(Position position) {
    long hash = 0;
    for (int i = position.depth() - 1; i >= 0; i--) {
      Position.Frame frame = position.frames().get(i);
      hash = (hash * HASH_FACTOR + frame.point().id()) * HASH_FACTOR + frame.site();
      for (int iteration : frame.iterations()) {
        hash = hash * HASH_FACTOR + iteration;
      }
    }
    return hash;
  }
}
