package dev.ddmin.report.bug;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines of an input that a report leaves out, which must not come back in a run's output. */
final class Withheld {
  private static final String GAP = "[a line of the input]";
  // Shorter lines, like a lone brace, give nothing away and end many lines of any output.
  private static final int SHORTEST = 4;
  // A compiler or grep puts a position ahead of the line that it quotes.
  private static final int LONGEST_PREFIX = 256;

  private final List<Bytes> files = new ArrayList<>();
  private final Set<String> shown = new HashSet<>();

  void add(Bytes file, List<Passage> but) {
    files.add(file);
    but.forEach(passage -> lines(passage.sides().failing()).forEach(shown::add));
  }

  String from(String output) {
    if (files.isEmpty()) {
      return output;
    }
    // The input may be huge, and the output is not.
    Set<String> endings = output.lines().flatMap(Withheld::endings).collect(toSet());
    Set<String> quoted =
        files.stream()
            .flatMap(Withheld::lines)
            .filter(line -> endings.contains(line) && !shown.contains(line))
            .collect(toSet());
    return Stream.of(output.split("\n", -1))
        .map(
            line ->
                endings(line)
                    .filter(quoted::contains)
                    .findFirst()
                    .map(ending -> line.substring(0, line.lastIndexOf(ending)) + GAP)
                    .orElse(line))
        .collect(joining("\n"));
  }

  private static Stream<String> lines(Bytes file) {
    return file.toString().lines().map(String::strip);
  }

  /** The longest first, and none from within a word. */
  private static Stream<String> endings(String line) {
    String text = line.strip();
    return IntStream.rangeClosed(0, Math.min(LONGEST_PREFIX, text.length() - SHORTEST))
        .filter(at -> at == 0 || !Character.isLetterOrDigit(text.charAt(at - 1)))
        .mapToObj(text::substring);
  }
}
