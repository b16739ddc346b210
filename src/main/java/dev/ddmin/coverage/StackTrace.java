package dev.ddmin.coverage;

import static java.util.Objects.requireNonNullElse;

import dev.ddmin.process.Execution;
import dev.ddmin.process.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the lines of the sources that a run's output names. */
final class StackTrace {
  private static final int MOST_FRAMES = 30;
  private static final int CHARS_READ = 1 << 16;
  private static final String PYTHON = "File \"(?<script>[^\"\\n]++)\", line ";
  // After a class loader and a module, if any: the package, the class, the method and the file.
  private static final String JVM =
      "\\bat"
          + " (?:[^\\s/(]*+/){0,2}(?:(?<package>[\\w.]+)\\.)?[\\w$]++\\.[^\\s.(]++\\((?<file>[^\\s:()]++):";
  private static final String OTHER = "(?<![^\\s(\\['\"])(?:file://)?(?<path>[^\\s:()\\['\"]++):";
  private static final Pattern FRAME =
      Pattern.compile("(?:" + PYTHON + "|" + JVM + "|" + OTHER + ")(?<line>\\d{1,8})");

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
        boolean python = frame.group("script") != null;
        int line = Integer.parseInt(frame.group("line"));
        source(frame, run, covered)
            .filter(file -> run.sources.read(file).isCode(line))
            .ifPresent(file -> frames.add(python ? first : frames.size(), new Line(file, line)));
      }
    }
    return frames.stream().distinct().limit(MOST_FRAMES).toList();
  }

  private static Optional<Path> source(Matcher frame, Recording run, Set<Path> covered) {
    if (frame.group("file") == null) {
      return source(requireNonNullElse(frame.group("script"), frame.group("path")), run, covered);
    }
    // A library may well have a file of the same name as one of the program's.
    String declared = requireNonNullElse(frame.group("package"), "");
    return run.sources.named(frame.group("file")).stream()
        .filter(file -> run.sources.read(file).jvmPackage().equals(declared))
        .min(Comparator.naturalOrder());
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
