package dev.ddmin.debug.run;

import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Position;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** What {@code hooks.c} writes when it stops. */
final class Report {
  /** By their numbers in the report. */
  static final List<Stop.Reason> REASONS =
      List.of(
          Stop.Reason.ARRIVED,
          Stop.Reason.BREAKPOINT,
          Stop.Reason.CRASHED,
          Stop.Reason.RUNAWAY,
          Stop.Reason.TOO_DEEP);

  static final int BEFORE_OPAQUE = 5;
  private static final int LOOPS = 8;

  /**
   * The bytes of a variable or a node.
   *
   * @param real its address in the process
   * @param freedFlag for a node, the address of the flag that says so
   */
  record Block(
      long address, long real, int size, ByteBuffer bytes, long freedFlag, boolean isFreed) {}

  /** A variable in one frame. */
  record Local(Variable variable, int depth, Block block) {}

  final int reason;
  final long detail;
  final long value;
  final boolean hasReadInput;
  final boolean evaluatesArgumentsBackwards;
  final long seed;
  final long serial;
  final Position position;
  final List<Branch> branches = new ArrayList<>();
  final List<Local> variables = new ArrayList<>();
  final List<Block> nodes = new ArrayList<>();

  /** The origin is where the program was resumed, and so in which call it has decided branches. */
  Report(ByteBuffer in, Program program, Optional<Position> origin) {
    reason = (int) in.getLong();
    detail = in.getLong();
    value = in.getLong();
    hasReadInput = in.getLong() != 0;
    evaluatesArgumentsBackwards = in.getLong() != 0;
    seed = in.getLong();
    List<Position.Frame> frames = new ArrayList<>();
    long depth = in.getLong();
    serial = in.getLong(in.position() + 3 * Long.BYTES);
    while (frames.size() < depth) {
      frames.add(frame(in, program));
    }
    Collections.reverse(frames);
    position = new Position(frames);
    for (long left = in.getLong(); left > 0; left--) {
      Position decided = origin.orElse(position).at(frame(in, program));
      branches.add(new Branch(decided, in.getLong() != 0, false));
    }
    for (long left = in.getLong(); left > 0; left--) {
      int frame = (int) in.getLong();
      Variable variable = program.variable(in.getLong());
      variables.add(new Local(variable, frame, block(in, Address.of(variable, frame), 0, false)));
    }
    for (long left = in.getLong(); left > 0; left--) {
      nodes.add(block(in, Address.ofNode(nodes.size() + 1L), in.getLong(), in.getLong() != 0));
    }
  }

  private static Position.Frame frame(ByteBuffer in, Program program) {
    long[] words = LongStream.range(0, 4 + LOOPS).map(any -> in.getLong()).toArray();
    List<Integer> iterations =
        Arrays.stream(words, 4, 4 + (int) words[1]).mapToObj(word -> (int) word).toList();
    return new Position.Frame(program.points().get((int) words[0]), (int) words[2], iterations);
  }

  private static Block block(ByteBuffer in, long address, long freedFlag, boolean isFreed) {
    long real = in.getLong();
    int size = (int) Math.min(in.getLong(), Address.MAX_SIZE);
    ByteBuffer bytes = in.slice(in.position(), Math.min(size, Cell.MAX_BYTES)).order(in.order());
    in.position(in.position() + bytes.limit());
    return new Block(address, real, size, bytes, freedFlag, isFreed);
  }
}
