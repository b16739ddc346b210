package dev.ddmin.coverage;

import dev.ddmin.process.Execution;
import dev.ddmin.process.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines of the sources that a run's output names. */
final class StackTrace {
  private static final int MOST_FRAMES = 30;
  private static final int CHARS_READ = 1 << 16;
  private static final Pattern FRAME =
      Pattern.compile(
          "File \"([^\"\\n"
              + "]++)\", line"
              + " (\\d{1,8})|(?<![^\\s(\\['\"])(?:file://)?([^\\s:()\\['\"]++):(\\d{1,8})");

  private StackTrace() {}

  /**
   * The innermost first.
   *
   * @param covered settles which file a bare name means, if there are several
   */
  static List<Line> of(Execution test, Recording run, Set<Path> covered) {
    List<Line> frames = new ArrayList<>();
    for (Output output : List.of(test.err(), test.out())) {
      String text = output.text();
      String ends =
          text.length() <= 2 * CHARS_READ
              ? text
              : text.substring(0, CHARS_READ) + "\n" + text.substring(text.length() - CHARS_READ);
      int first = frames.size();
      for (Matcher frame = FRAME.matcher(ends); frame.find(); ) {
        // Python has the innermost last.
        boolean python = frame.group(1) != null;
        int line = Integer.parseInt(frame.group(python ? 2 : 4));
        source(frame.group(python ? 1 : 3), run, covered)
            .filter(file -> run.sources.read(file).isCode(line))
            .ifPresent(file -> frames.add(python ? first : frames.size(), new Line(file, line)));
      }
    }
    return frames.stream().distinct().limit(MOST_FRAMES).toList();
  }

  private static Optional<Path> source(String path, Recording run, Set<Path> covered) {
    List<Path> named = run.sources.named(path.substring(path.lastIndexOf('/') + 1));
    if (named.isEmpty()) {
      return Optional.empty();
    }
    List<Path> likely = named.stream().filter(covered::contains).toList();
    return !path.contains("/") && likely.size() == 1
        ? Optional.of(likely.get(0))
        : run.source(path);
  }
}
