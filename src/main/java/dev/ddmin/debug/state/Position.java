package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Point;
import java.util.ArrayList;
import java.util.List;

/**
 * A moment in a run, in words that keep their meaning when the program is repaired: for each call
 * from main on, its point and the iterations of the loops around that.
 */
public record Position(List<Frame> frames) {
  /**
   * One call.
   *
   * @param site which call of its statement is under way, if there are several
   */
  public record Frame(Point point, int site, List<Integer> iterations) {}

  public Point point() {
    return frames.get(frames.size() - 1).point;
  }

  public int depth() {
    return frames.size();
  }

  /** The position of the same call at another moment. */
  public Position at(Frame frame) {
    List<Frame> others = new ArrayList<>(frames);
    others.set(frames.size() - 1, frame);
    return new Position(others);
  }
}
