package dev.ddmin.debug.shell;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.run.Debuggee;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.view.Heap;
import dev.ddmin.debug.view.HeapSvg;
import dev.ddmin.debug.view.HeapText;
import dev.ddmin.debug.view.Listing;
import java.util.Collection;
import java.util.Optional;
import java.util.SortedSet;

/** Tells the user where the program stands, and what it holds. */
final class Display {
  private final Screen screen;
  private Optional<State> previous = Optional.empty();
  private Optional<State> shown = Optional.empty();
  private boolean hasToldOfInput;

  Display(Screen screen) {
    this.screen = screen;
  }

  void say(String text) {
    screen.out().accept(text);
  }

  /** Says which code no repair can change. */
  void limits(Program program) {
    SortedSet<Integer> lines = program.opaqueLines();
    if (!lines.isEmpty()) {
      say(
          "Cannot repair the library calls and other opaque code in "
              + lines(lines)
              + ". They are run as they are.");
    }
    Source source = program.source();
    program
        .untranslated()
        .forEach(
            (name, body) ->
                say(
                    "Cannot step through or repair %s, from line %d. It is run as it is."
                        .formatted(name, source.line(body.start()))));
  }

  static String lines(Collection<Integer> lines) {
    return lines.stream()
        .limit(30)
        .map(String::valueOf)
        .collect(
            joining(
                ", ", lines.size() == 1 ? "line " : "lines ", lines.size() > 30 ? ", ..." : ""));
  }

  /** Forgets the state against which changes are marked. */
  void reset() {
    shown = Optional.empty();
  }

  /** The program's output, why it has stopped, and its state. */
  void stop(Session session) {
    Debuggee run = session.run();
    String output = run.takeOutput();
    if (!output.isEmpty()) {
      say(output.lines().map(line -> "| " + line).collect(joining("\n")));
    }
    if (run.hasReadEmptyInput() && !hasToldOfInput) {
      hasToldOfInput = true;
      say(
          "The program reads standard input, which is empty: it holds the commands. 'start < FILE'"
              + " gives it one.");
    }
    reason(run.stop()).ifPresent(this::say);
    if (run.stop().reason() != Stop.Reason.ENDED) {
      state(session);
    }
  }

  void state(Session session) {
    previous = shown;
    shown = Optional.of(session.state());
    again(session);
  }

  /** The same drawing, with the same marks. */
  void again(Session session) {
    String condition =
        session.task().conditionAt(session.state()).map(holds -> "   (" + holds + ")").orElse("");
    say(location(session) + condition);
    HeapText.draw(heap(session), screen.width().getAsInt()).forEach(this::say);
  }

  String svg(Session session) {
    return HeapSvg.draw(heap(session), location(session));
  }

  private Heap heap(Session session) {
    return new Heap(session.state(), previous);
  }

  private static String location(Session session) {
    return new Listing(session.program(), session.patch())
        .location(session.state().position().point());
  }

  private static Optional<String> reason(Stop stop) {
    return Optional.ofNullable(
        switch (stop.reason()) {
          case ARRIVED -> null;
          case BREAKPOINT -> "Breakpoint.";
          case CRASHED ->
              "The program has crashed with "
                  + stop.detail()
                  + " in this line. 'change' corrects the state, 'next' skips the\n"
                  + "statement or after a change tries it again, and 'repair' looks for a fix.";
          case RUNAWAY ->
              "The program is still running, and may loop for ever. It was stopped here. 'continue'"
                  + " goes on,\n"
                  + "'leave' ends the loop, and 'repair' looks for a fix.";
          case TOO_DEEP ->
              "The program is over 5,000 calls deep, and may recurse for ever. 'repair' looks for a"
                  + " fix.";
          case INTERRUPTED -> "Interrupted.";
          case STUCK -> "This line does not come to an end, and was interrupted. 'next' skips it.";
          case ENDED -> "The program has ended (" + stop.detail() + ").";
        });
  }
}
