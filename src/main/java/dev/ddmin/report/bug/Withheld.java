package dev.ddmin.report.bug;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.settings.SettingsFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines and settings that a report leaves out, which must not come back in a run's output. */
final class Withheld {
  private static final String GAP = "[a line of the input]";
  // Shorter lines, like a lone brace, give nothing away and end many lines of any output.
  private static final int SHORTEST = 4;
  // A compiler or grep puts a position ahead of the line that it quotes.
  private static final int LONGEST_PREFIX = 256;
  private static final String VALUE_GAP = "[a value of the input]";
  // Shorter values, like true or 8080, are no secret, and are words of many messages.
  private static final int SHORTEST_VALUE = 6;
  private static final Pattern QUOTES = Pattern.compile("^[\\s\"']+|[\"']+\\s*$");

  private final List<Bytes> files = new ArrayList<>();
  private final Set<String> shown = new HashSet<>();
  private final List<String> values = new ArrayList<>();

  void add(String name, Bytes file, List<Passage> but) {
    String context =
        but.stream().map(passage -> passage.sides().failing().toString()).collect(joining("\n"));
    SettingsFile.valuesIn(name, file)
        .flatMap(String::lines)
        .map(value -> QUOTES.matcher(value).replaceAll(""))
        .filter(value -> value.length() >= SHORTEST_VALUE && !context.contains(value))
        .forEach(values::add);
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
    return withoutValues(
        Stream.of(output.split("\n", -1))
            .map(
                line ->
                    endings(line)
                        .filter(quoted::contains)
                        .findFirst()
                        .map(ending -> line.substring(0, line.lastIndexOf(ending)) + GAP)
                        .orElse(line))
            .collect(joining("\n")));
  }

  /** A program prints its settings in its own way, as when it logs them. */
  private String withoutValues(String output) {
    // By their first characters, since there may be very many. The longest comes first.
    Map<String, List<String>> byStart =
        values.stream()
            .distinct()
            .sorted(Comparator.comparing(String::length).reversed())
            .collect(groupingBy(value -> value.substring(0, SHORTEST_VALUE)));
    StringBuilder rest = new StringBuilder();
    for (int at = 0; at < output.length(); ) {
      int start = at;
      String head = output.substring(at, Math.min(output.length(), at + SHORTEST_VALUE));
      Optional<String> found =
          byStart.getOrDefault(head, List.of()).stream()
              .filter(value -> output.startsWith(value, start))
              .findFirst();
      rest.append(found.isPresent() ? VALUE_GAP : head.substring(0, 1));
      at += found.map(String::length).orElse(1);
    }
    return rest.toString();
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
