package dev.ddmin.oracle.signature;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Candidate;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What tells one bug from another in a heap of crashes: the kind of failure, and the place nearest
 * to it. Unlike a {@link Signature} it has no callers, for one bug may have many.
 *
 * @param end how the run ended; empty for exit 0
 * @param message empty if there is none
 * @param place a function or a position in the program; empty if the run shows none
 */
public record Fault(String end, String message, String place) {
  public static final Fault HANG = new Fault("hang", "", "");
  private static final Pattern PUNCTUATION = Pattern.compile("^\\p{Punct}+|\\p{Punct}+$");
  // One bad pointer may be read in one run and written in the next.
  private static final Set<String> ACCESSES = Set.of("READ", "WRITE");
  // How programs print bytes that are no text.
  private static final Pattern ESCAPE = Pattern.compile("\\\\|[^ -~]");

  /**
   * The fault of one run.
   *
   * @param open the same, with {@code ...} for what the message seems to quote of the input
   */
  public record Seen(Fault fault, Fault open) {
    public static Seen of(Fault fault) {
      return new Seen(fault, fault);
    }
  }

  /**
   * Reads a run that has failed, in whatever way.
   *
   * @param exact whether the message counts word for word
   */
  public static Seen read(Execution run, Candidate input, String inputName, boolean exact) {
    Exit exit = run.exit();
    if (exit.hitLimit()) {
      return Seen.of(at(exit));
    }
    boolean succeeds = exit.equals(Exit.SUCCESS);
    // The last words of a script that went well may be anything.
    Reading reading =
        Signatures.readings(exit, run.out().text(), run.err().text())
            .filter(any -> !succeeds || tellsOfTrouble(any))
            .findFirst()
            .orElseThrow();
    InputNames names = new InputNames(input, inputName);
    String place = Place.of(reading, Signatures.tidy(run.text()), names, inputName);
    Signature signature = identifying(reading, exact ? Wording.EXACT : Wording.LOOSE);
    Fault fault = new Fault(succeeds ? "" : exit.toString(), signature.message(), place);
    return exact || reading.source() == Reading.Source.VERBATIM
        ? Seen.of(fault)
        : new Seen(fault, fault.saying(withoutQuotations(names.open(signature).message(), input)));
  }

  /** The limit at which such a run is killed, if it is. */
  public Optional<Exit> limit() {
    return Stream.of(Exit.TIMED_OUT, Exit.OUT_OF_MEMORY)
        .filter(exit -> equals(at(exit)))
        .findFirst();
  }

  /** Whether the other has the same end and place, whatever it says. */
  public boolean isAt(Fault other) {
    return end.equals(other.end) && place.equals(other.place);
  }

  /** Whether the other says the same, but for a few words that each takes from its own input. */
  public boolean isRewordedAs(Fault other, Candidate input, Candidate othersInput) {
    return differences(other)
        .filter(places -> 2 * places.size() <= words().size())
        .filter(places -> quotes(places, input) && other.quotes(places, othersInput))
        .isPresent();
  }

  /**
   * Whether another is this bug too. It may differ in words that it takes from its input, where the
   * reduction of this one has shown that they can change.
   */
  public boolean covers(Fault other, Fault reduced, Candidate othersInput) {
    List<Integer> free = differences(reduced).orElse(List.of());
    return differences(other)
        .filter(places -> free.containsAll(places) && other.quotes(places, othersInput))
        .isPresent();
  }

  /** One line. */
  @Override
  public String toString() {
    String line =
        Stream.of(end, message, place.isEmpty() ? "" : "in " + place)
            .filter(part -> !part.isEmpty())
            .collect(joining(", "));
    return line.isEmpty() ? "no message" : line;
  }

  /** The message, without the details that would only split a bug. */
  private static Signature identifying(Reading reading, Wording wording) {
    Signature whole = reading.signature(wording);
    // With a stack to go by, the lines around a free-form message add nothing.
    boolean stackSuffices = reading.source() == Reading.Source.FREE && !reading.stack().isEmpty();
    List<String> details =
        whole.details().stream()
            .filter(detail -> !stackSuffices && !ACCESSES.contains(detail))
            .toList();
    return new Signature(whole.exit(), whole.line(), details, List.of(), "", whole.crash());
  }

  private static Fault at(Exit limit) {
    return limit.equals(Exit.TIMED_OUT) ? HANG : new Fault(limit.toString(), "", "");
  }

  private Fault saying(String other) {
    return new Fault(end, other, place);
  }

  private List<String> words() {
    return List.of(message.split(" ", -1));
  }

  /** The indices of the words that differ, if nothing else does. */
  private Optional<List<Integer>> differences(Fault other) {
    if (!isAt(other)) {
      return Optional.empty();
    }
    List<String> own = words();
    List<String> its = other.words();
    return own.size() == its.size()
        ? Optional.of(
            IntStream.range(0, own.size())
                .filter(i -> !own.get(i).equals(its.get(i)))
                .boxed()
                .toList())
        : Optional.empty();
  }

  private boolean quotes(List<Integer> places, Candidate input) {
    List<String> words = words();
    return places.stream()
        .allMatch(i -> isFrom(PUNCTUATION.matcher(words.get(i)).replaceAll(""), input));
  }

  private static boolean tellsOfTrouble(Reading reading) {
    return reading.source() != Reading.Source.FREE
        || !reading.stack().isEmpty()
        || OutputLine.TROUBLE.matcher(reading.message()).find();
  }

  /** A fuzzer's input has no words, so any piece of it counts. */
  private static String withoutQuotations(String message, Candidate input) {
    return InputNames.QUOTED
        .matcher(message)
        .replaceAll(
            found ->
                isFrom(found.group().substring(1, found.group().length() - 1), input)
                    ? "'" + Template.ANY + "'"
                    : Matcher.quoteReplacement(found.group()));
  }

  private static boolean isFrom(String text, Candidate input) {
    return ESCAPE.matcher(text).find()
        || Wording.PLACEHOLDER.matcher(text).find()
        || input.parts().anyMatch(part -> part.latin1().contains(text));
  }
}
