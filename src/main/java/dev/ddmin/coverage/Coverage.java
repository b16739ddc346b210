package dev.ddmin.coverage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** How often one run passed each point, up to {@link #MOST} times. */
public final class Coverage {
  public static final int MOST = Byte.MAX_VALUE;
  private static final int COUNT_BITS = 8;

  // For each file, in order: the line, the branch and the count of each point that ran, packed.
  private final SortedMap<Path, long[]> files;
  private final List<Line> stack;

  private Coverage(SortedMap<Path, long[]> files, List<Line> stack) {
    this.files = files;
    this.stack = stack;
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  /** The lines that the run's output names, the innermost frame first. */
  public List<Line> stack() {
    return stack;
  }

  /** Those that ran, by file and line. */
  public List<Point> points() {
    List<Point> points = new ArrayList<>();
    files.forEach(
        (file, packed) -> {
          for (long point : packed) {
            points.add(
                new Point(
                    file, (int) (point >> 32), (int) (point >> COUNT_BITS) & Point.LARGEST_BRANCH));
          }
        });
    return points;
  }

  /** The count of each of another run's {@link #points}. */
  public byte[] countsAt(Coverage other) {
    byte[] counts = new byte[other.files.values().stream().mapToInt(all -> all.length).sum()];
    int next = 0;
    for (Map.Entry<Path, long[]> file : other.files.entrySet()) {
      long[] own = files.getOrDefault(file.getKey(), new long[0]);
      int at = 0;
      for (long wanted : file.getValue()) {
        while (at < own.length && own[at] >> COUNT_BITS < wanted >> COUNT_BITS) {
          at++;
        }
        boolean ran = at < own.length && own[at] >> COUNT_BITS == wanted >> COUNT_BITS;
        counts[next++] = ran ? (byte) own[at] : 0;
      }
    }
    return counts;
  }

  /** Gathers counts in any order. Those of one point add up. */
  public static final class Builder {
    private final SortedMap<Path, Counts> files = new TreeMap<>();

    public Counts of(Path file) {
      return files.computeIfAbsent(file, any -> new Counts());
    }

    /** How many counts it has got. */
    int size() {
      return files.values().stream().mapToInt(counts -> counts.size).sum();
    }

    Set<Path> files() {
      return files.keySet();
    }

    /** The lines of the stack count as run: some tools miss a line that throws. */
    public Coverage build(List<Line> stack) {
      for (Line frame : stack) {
        Counts counts = of(frame.file());
        if (!counts.has(frame.number())) {
          counts.add(frame.number(), 0, 1);
        }
      }
      SortedMap<Path, long[]> packed = new TreeMap<>();
      files.forEach((file, counts) -> packed.put(file, counts.merged()));
      packed.values().removeIf(points -> points.length == 0);
      return new Coverage(packed, stack);
    }
  }

  /** The counts of one file. */
  public static final class Counts {
    private long[] packed = new long[16];
    private int size;

    public void add(int line, int branch, long count) {
      if (count > 0 && line > 0) {
        long point = (long) line << 32 | (long) (branch & Point.LARGEST_BRANCH) << COUNT_BITS;
        append(point | Math.min(count, MOST));
      }
    }

    void addAll(Counts others) {
      for (int i = 0; i < others.size; i++) {
        append(others.packed[i]);
      }
    }

    private void append(long point) {
      if (size == packed.length) {
        packed = Arrays.copyOf(packed, 2 * size);
      }
      packed[size++] = point;
    }

    private boolean has(int line) {
      return Arrays.stream(packed, 0, size).anyMatch(point -> point >> 32 == line);
    }

    private long[] merged() {
      Arrays.sort(packed, 0, size);
      long[] merged = new long[size];
      int length = 0;
      for (int i = 0; i < size; i++) {
        long last = length == 0 ? 0 : merged[length - 1];
        if (last >> COUNT_BITS == packed[i] >> COUNT_BITS) {
          merged[length - 1] += Math.min((byte) packed[i], MOST - (byte) last);
        } else {
          merged[length++] = packed[i];
        }
      }
      return Arrays.copyOf(merged, length);
    }
  }
}
