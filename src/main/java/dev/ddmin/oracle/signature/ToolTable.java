package dev.ddmin.oracle.signature;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * What is known of single tools, from {@code tools.txt}.
 *
 * @param ignored finds the lines that never identify a failure
 */
record ToolTable(List<Recogniser> recognisers, Pattern ignored) {
  static final ToolTable KNOWN = load();

  private static ToolTable load() {
    String text;
    try {
      text = IOUtils.resourceToString("/dev/ddmin/oracle/signature/tools.txt", UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<Section> sections =
        Stream.of(text.replaceAll("\\R +", "").split("(?m)^\\[")).map(Section::new).toList();
    return new ToolTable(
        sections.stream()
            .filter(section -> section.values("line").findAny().isPresent())
            .map(Section::recogniser)
            .toList(),
        Pattern.compile(
            sections.stream().flatMap(section -> section.values("ignore")).collect(joining("|"))));
  }

  private record Section(String text) {
    Stream<String> values(String key) {
      String start = key + " = ";
      return text.lines()
          .filter(line -> line.startsWith(start))
          .map(line -> line.substring(start.length()).strip());
    }

    Recogniser recogniser() {
      return new Recogniser(
          values("mark").flatMap(marks -> Stream.of(marks.split(" \\| "))).toList(),
          pattern("line"),
          pattern("cause"),
          values("detail").map(Section::compile).toList(),
          pattern("frame"),
          values("depth").map(Integer::valueOf).findFirst().orElse(1),
          values("traits")
              .flatMap(words -> Stream.of(words.split(" ")))
              .map(word -> word.toUpperCase(Locale.ROOT).replace('-', '_'))
              .map(Recogniser.Trait::valueOf)
              .collect(toSet()));
    }

    private Pattern pattern(String key) {
      return compile(values(key).findFirst().orElse("(?!)"));
    }

    private static Pattern compile(String pattern) {
      return Pattern.compile(pattern, Pattern.MULTILINE);
    }
  }
}
