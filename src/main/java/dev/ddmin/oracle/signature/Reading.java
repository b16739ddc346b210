package dev.ddmin.oracle.signature;

import dev.ddmin.process.Exit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One way to read a failure from a run's output, in the program's own words.
 *
 * @param details further lines that belong to the message, such as its cause or the test's name
 * @param stack the functions outside the runtime, the innermost first
 * @param depth how many of them a learned failure keeps
 * @param position where the fault is
 */
record Reading(
    Exit exit,
    String message,
    List<String> details,
    List<String> stack,
    int depth,
    Optional<Position> position,
    boolean crash,
    Source source) {
  /** How much of a message can come from the input. */
  enum Source {
    /** Nothing but names in quotes. */
    VERBATIM,
    /** Also numbers and values. */
    FIXED,
    /** Any word. */
    FREE
  }

  /** A failure that is no more than how the run ended. */
  static Reading of(Exit exit, boolean crash) {
    return new Reading(exit, "", List.of(), List.of(), 0, Optional.empty(), crash, Source.FIXED);
  }

  List<String> frames() {
    return stack.subList(0, depth);
  }

  Reading withPositionIf(Predicate<Position> counts) {
    return new Reading(
        exit, message, details, stack, depth, position.filter(counts), crash, source);
  }

  Signature signature(Wording wording) {
    return new Signature(
        exit,
        source == Source.VERBATIM ? message : wording.of(message),
        details.stream().map(wording::of).toList(),
        frames(),
        position.map(Position::toString).orElse(""),
        crash);
  }

  /** The message and its details, word for word. */
  String text() {
    return signature(Wording.EXACT).message();
  }
}
