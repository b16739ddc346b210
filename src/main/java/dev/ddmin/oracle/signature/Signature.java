package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Exit;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What tells one failure from another. In its lines, {@code ...} stands for any text.
 *
 * @param line the message without what varies from run to run; empty if there is none
 * @param details further lines of the message, such as its cause or the failing test's name
 * @param frames the innermost functions outside the runtime
 * @param position the file and line of the fault; empty if unknown, or if a reduction may move it
 * @param crash whether the program broke, or else reported an ordinary error
 */
public record Signature(
    Exit exit,
    String line,
    List<String> details,
    List<String> frames,
    String position,
    boolean crash) {
  private static final Pattern LINE_NUMBER = Pattern.compile("(?<=\\w)(?::\\d+| line \\d+)+$");

  /** Whether the other is this failure, with any text in the open places. */
  public boolean covers(Signature other) {
    return exit.equals(other.exit)
        && Template.matches(line, other.line)
        && details.stream()
            .allMatch(own -> other.details.stream().anyMatch(its -> Template.matches(own, its)))
        && (position.isEmpty() || position.equals(other.position))
        && frames.equals(other.frames.subList(0, Math.min(frames.size(), other.frames.size())));
  }

  /** What this and another run of the same input have in common, if they are one failure. */
  Optional<Signature> common(Signature other) {
    List<String> steady =
        details.stream()
            .flatMap(
                own ->
                    other.details.stream()
                        .flatMap(its -> Template.common(own, its).stream())
                        .limit(1))
            .toList();
    List<String> shared =
        IntStream.range(0, Math.min(frames.size(), other.frames.size()))
            .takeWhile(i -> frames.get(i).equals(other.frames.get(i)))
            .mapToObj(frames::get)
            .toList();
    String place = position.equals(other.position) ? position : "";
    // Two crashes in different functions are two failures, whatever they print.
    return Template.common(line, other.line)
        .filter(any -> exit.equals(other.exit) && shared.isEmpty() == frames.isEmpty())
        .map(both -> new Signature(exit, both, steady, shared, place, crash));
  }

  /** Between revisions, the program's own lines move too. */
  Signature withoutLineNumbers() {
    UnaryOperator<String> cut = text -> LINE_NUMBER.matcher(text).replaceFirst("");
    return new Signature(
        exit, cut.apply(line), details, frames.stream().map(cut).toList(), "", crash);
  }

  /** The line and its details. */
  String message() {
    return Stream.concat(Stream.of(line), details.stream()).collect(joining("; "));
  }

  /** One line. */
  @Override
  public String toString() {
    return exit
        + (line.isEmpty() ? "" : ", " + message())
        + (frames.isEmpty() ? "" : ", in " + String.join(" < ", frames))
        + (position.isEmpty() ? "" : ", at " + position);
  }
}
