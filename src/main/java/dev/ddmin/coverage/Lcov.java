package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The user's own shell code, which runs after the test and prints LCOV. */
record Lcov(String snippet) implements Tool {
  @Override
  public String name() {
    return "--coverage";
  }

  @Override
  public Set<String> extensions() {
    return Set.of();
  }

  @Override
  public String advice() {
    return "--coverage must print LCOV for the test that has just run in the same directory: a line"
        + " SF:PATH for each file, and then DA:LINE,COUNT for each of its lines.";
  }

  @Override
  public void prepare(Recording run) {}

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage)
      throws IOException, InterruptedException {
    Optional<Path> output = run.outputOf(name(), snippet);
    if (output.isPresent()) {
      parse(Files.readAllBytes(output.get()), run::source, coverage);
    }
  }

  /** Reads lines and branches, and passes over all else. It works on bytes, for speed. */
  static void parse(
      byte[] text, Function<String, Optional<Path>> sources, Coverage.Builder coverage) {
    Coverage.Counts counts = null;
    int lastLine = 0;
    int branch = 0;
    for (int start = 0, end = 0; start < text.length; start = ++end) {
      while (end < text.length && text[end] != '\n' && text[end] != '\r') {
        end++;
      }
      // This passes over a byte order mark too.
      while (start < end && text[start] <= ' ') {
        start++;
      }
      if (has(text, start, "SF:")) {
        String path = new String(text, start + 3, end - start - 3, UTF_8).strip();
        counts = sources.apply(path).map(coverage::of).orElse(null);
        lastLine = 0;
      } else if (counts != null && has(text, start, "DA:")) {
        int comma = start;
        while (comma < end && text[comma] != ',') {
          comma++;
        }
        counts.add(number(text, start + 3, end), 0, number(text, comma + 1, end));
      } else if (counts != null && has(text, start, "BRDA:")) {
        int line = number(text, start + 5, end);
        // A branch's own name may be any text, but its place among those of its line stays.
        branch = line == lastLine ? branch + 1 : 1;
        lastLine = line;
        int comma = end - 1;
        while (comma > start && text[comma] != ',') {
          comma--;
        }
        counts.add(line, branch, number(text, comma + 1, end));
      }
    }
  }

  private static boolean has(byte[] text, int at, String key) {
    for (int i = 0; i < key.length(); i++) {
      if (at + i == text.length || text[at + i] != key.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Zero for a dash, which says that a branch was not reached. */
  private static int number(byte[] text, int start, int end) {
    long number = 0;
    int at = start;
    while (at < end && text[at] == ' ') {
      at++;
    }
    for (; at < end && text[at] >= '0' && text[at] <= '9'; at++) {
      number = Math.min(10 * number + text[at] - '0', Integer.MAX_VALUE);
    }
    return (int) number;
  }
}
