package dev.ddmin.oracle.signature;

import dev.ddmin.oracle.signature.OutputLine.Kind;
import dev.ddmin.process.Exit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a failure from one stream of a tool that no recogniser knows. */
final class GeneralRule {
  private static final int LINES_AT_EACH_END = 200;
  private static final int DETAILS = 3;
  // How far below a message its details and frames may be.
  private static final int REACH = 12;
  private static final Pattern CAUSE =
      Pattern.compile("(?i)^\\W*(?:\\d+: )?(?:caused by|(?:root )?cause|because|reason|due to)\\b");
  private static final Pattern SIGNAL =
      Pattern.compile("(?i)segmentation|segfault|\\bsig(?:nal|segv|bus|fpe|ill)\\b|\\bbug\\b");

  private final Exit exit;
  private final boolean signalled;
  private final List<OutputLine> lines;

  GeneralRule(Exit exit, boolean signalled, String text) {
    this.exit = exit;
    this.signalled = signalled;
    List<String> kept = excerpt(text.lines().filter(line -> !line.isBlank()).toList());
    lines =
        IntStream.range(0, kept.size())
            .mapToObj(i -> OutputLine.of(kept.get(i), i + 1 < kept.size() ? kept.get(i + 1) : ""))
            .toList();
  }

  /** Both ends of a long output, and the first trouble between them. */
  private static List<String> excerpt(List<String> all) {
    int tail = all.size() - LINES_AT_EACH_END;
    if (tail <= LINES_AT_EACH_END) {
      return all;
    }
    Stream<String> middle =
        all.subList(LINES_AT_EACH_END, tail).stream().filter(OutputLine.TROUBLE.asPredicate());
    return Stream.of(
            all.stream().limit(LINES_AT_EACH_END),
            middle.limit(LINES_AT_EACH_END),
            all.stream().skip(tail))
        .flatMap(part -> part)
        .toList();
  }

  /** The lines that are marked as errors: first the fatal ones, last those that were got over. */
  Stream<Reading> errors() {
    Predicate<OutputLine> definite = line -> line.kind() == Kind.ERROR && !line.isVague();
    if (lines.stream().noneMatch(definite)) {
      return Stream.empty();
    }
    return where(definite.or(OutputLine::isFatal))
        .sorted(
            Comparator.comparing((Integer at) -> !lines.get(at).isFatal())
                .thenComparing(at -> lines.get(at).isRecovered()))
        .map(this::read);
  }

  /** The other lines that sound like trouble, and then the lines beside a mere heading. */
  Stream<Reading> complaints() {
    Stream<Integer> told =
        where(
            line -> line.kind() == Kind.COMPLAINT || (line.kind() == Kind.ERROR && line.isVague()));
    Stream<Integer> beside =
        where(line -> line.kind() == Kind.HEADING)
            .flatMap(at -> after(at).findFirst().or(() -> before(at).findFirst()).stream());
    return Stream.concat(told, beside).map(this::read);
  }

  /** What the program said last, then what it said before that. */
  Stream<Reading> lastWords() {
    return before(lines.size()).map(this::read);
  }

  /** A checker may fail for a warning. */
  Stream<Reading> warnings() {
    return where(
            line -> line.kind() == Kind.REMARK && line.text().matches("(?i).*\\d.*\\bwarning\\b.*"))
        .map(this::alone);
  }

  /** The last line that has words of its own, however little it sounds like a failure. */
  Stream<Reading> lastRemark() {
    return where(line -> line.kind() == Kind.REMARK || line.kind() == Kind.PROGRESS)
        .reduce((earlier, later) -> later)
        .map(this::alone)
        .stream();
  }

  /** What there is when no line gives a reason. */
  Stream<Reading> headings() {
    return where(line -> line.kind() == Kind.HEADING).map(this::read);
  }

  /** What a signal's handler printed. */
  Stream<Reading> signalReports() {
    return IntStream.range(0, lines.size())
        .filter(at -> SIGNAL.matcher(lines.get(at).text()).find() && depth(at) > 0)
        .mapToObj(
            at ->
                new Reading(
                    exit,
                    "",
                    List.of(),
                    functions(at),
                    depth(at),
                    position(at),
                    true,
                    Reading.Source.FIXED));
  }

  /** A program that aborts says why in its last lines. */
  Stream<Reading> reasonsToAbort() {
    int last = before(lines.size()).findFirst().orElse(-1);
    Stream<Integer> trouble =
        before(last + 1)
            .limit(REACH)
            .filter(at -> lines.get(at).kind() != Kind.PLAIN)
            .sorted(Comparator.comparing(at -> lines.get(at).kind() != Kind.ERROR));
    boolean wentOn = lines.stream().skip(last + 1L).anyMatch(line -> line.kind() == Kind.PROGRESS);
    return wentOn
        ? Stream.empty()
        : Stream.concat(trouble, before(last + 1).limit(1)).map(this::read);
  }

  private Reading alone(int at) {
    return new Reading(
        exit,
        lines.get(at).text().strip(),
        List.of(),
        List.of(),
        0,
        Optional.empty(),
        false,
        Reading.Source.FREE);
  }

  private Reading read(int at) {
    List<String> details =
        Stream.of(causes(at), errorBefore(at), neighbours(at))
            .flatMap(some -> some)
            .distinct()
            .limit(DETAILS)
            .map(i -> lines.get(i).text().strip())
            .toList();
    int depth = depth(at);
    boolean crash = signalled || depth > 0;
    return new Reading(
        exit,
        lines.get(at).text().strip(),
        details,
        functions(at),
        depth,
        position(at),
        crash,
        Reading.Source.FREE);
  }

  /** The last of the lines below that are marked as causes. */
  private Stream<Integer> causes(int at) {
    return IntStream.range(at + 1, lines.size())
        .takeWhile(i -> !lines.get(i).start().equals(lines.get(at).start()))
        .filter(i -> CAUSE.matcher(lines.get(i).text()).find())
        .mapToObj(i -> lines.get(i).text().endsWith(":") ? after(i).findFirst().orElse(i) : i)
        .reduce((outer, inner) -> inner)
        .stream();
  }

  /** An error just before a fatal line may be its cause. */
  private Stream<Integer> errorBefore(int at) {
    return before(at)
        .limit(lines.get(at).isFatal() ? DETAILS : 0)
        .filter(i -> lines.get(i).kind() == Kind.ERROR && !lines.get(i).isRecovered())
        .limit(1);
  }

  /** The less a line is marked as the error, the more of its surroundings count. */
  private Stream<Integer> neighbours(int at) {
    OutputLine line = lines.get(at);
    Predicate<Integer> unlike = i -> !lines.get(i).start().equals(line.start());
    if (line.kind() == Kind.ERROR && !line.isVague()) {
      Stream<Integer> indented =
          IntStream.range(at + 1, lines.size())
              .takeWhile(i -> lines.get(i).isMessage() && lines.get(i).indent() > line.indent())
              .boxed();
      return Stream.concat(
          indented,
          before(at).limit(1).filter(i -> i == at - 1 && lines.get(i).kind() == Kind.COMPLAINT));
    }
    // After a definite complaint, the next one is another failure.
    List<Integer> below =
        after(at)
            .takeWhile(unlike)
            .takeWhile(i -> line.isVague() || lines.get(i).kind() == Kind.PLAIN)
            .toList();
    return below.isEmpty()
        ? before(at).takeWhile(i -> i >= at - 2).takeWhile(unlike)
        : below.stream();
  }

  private int depth(int at) {
    return Frames.depth(lines.get(at).text(), functions(at), 2);
  }

  private List<String> functions(int at) {
    return Frames.namedIn(stack(at));
  }

  /** That of the innermost frame, or else of a check that failed. */
  private Optional<Position> position(int at) {
    OutputLine line = lines.get(at);
    if (depth(at) == 0) {
      return signalled || line.isFailedCheck() ? Position.in(line.text()) : Optional.empty();
    }
    return stack(at).stream()
        .filter(frame -> !Frames.namedIn(List.of(frame)).isEmpty())
        .findFirst()
        .flatMap(Position::in);
  }

  private List<String> stack(int at) {
    return lines.stream()
        .skip(at + 1L)
        .limit(REACH)
        .dropWhile(line -> line.kind() != Kind.FRAME)
        .takeWhile(line -> line.kind() == Kind.FRAME || line.indent() > 0)
        .map(OutputLine::text)
        .toList();
  }

  private Stream<Integer> where(Predicate<OutputLine> test) {
    return IntStream.range(0, lines.size()).filter(i -> test.test(lines.get(i))).boxed();
  }

  /** The messages within reach below a line. */
  private Stream<Integer> after(int at) {
    return IntStream.range(at + 1, Math.min(lines.size(), at + REACH))
        .filter(i -> lines.get(i).isMessage())
        .boxed();
  }

  /** The messages above a line, the nearest first. */
  private Stream<Integer> before(int at) {
    return IntStream.iterate(at - 1, i -> i >= 0, i -> i - 1)
        .filter(i -> lines.get(i).isMessage())
        .boxed();
  }
}
