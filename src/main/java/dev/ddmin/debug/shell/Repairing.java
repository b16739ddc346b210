package dev.ddmin.debug.shell;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.repair.Repairer;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Spec;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.view.Listing;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.BooleanSupplier;

/** The commands that give specs and ask for repairs, and their words. */
record Repairing(Session session, Display display) {
  void spec() {
    State state = session.state();
    Spec old = session.specification().specs().get(state.position());
    Spec spec = session.spec();
    Optional<Long> cell = Optional.ofNullable(old).flatMap(one -> one.firstDifference(state));
    if (old != null && cell.isPresent()) {
      String difference =
          state
              .cellAt(cell.get())
              .map(
                  one ->
                      ": %s was %s, and is now %s"
                          .formatted(
                              state.name(one.address()), old.state().show(one), state.show(one)))
              .orElse("");
      display.say(
          "This contradicts spec %d, given at the same point%s. Spec %1$d is dropped."
              .formatted(old.number(), difference));
    }
    display.say(
        "Spec %d: this state is right before line %d."
            .formatted(spec.number(), state.position().point().line()));
  }

  /** All, if the number is 0. */
  void forget(int number) {
    if (number == 0) {
      session.specification().forgetAll();
    } else if (!session.specification().forget(number)) {
      throw new DebugException("there is no spec " + number);
    }
    display.say(number == 0 ? "All specs are forgotten." : "Spec " + number + " is forgotten.");
  }

  void repair(String name, int seconds, BooleanSupplier interrupted) {
    if (session.hasCorrections() && session.run().stop().reason() != Stop.Reason.RUNAWAY) {
      spec();
    }
    if (session.specification().checkpoints().isEmpty()
        && session.specification().failedStatements().isEmpty()
        && !session.run().stop().isFailure()) {
      throw new DebugException(
          "nothing says yet what is wrong. Correct the state with 'change', then 'spec'");
    }
    search(name, seconds, interrupted);
  }

  void reject(String name, int seconds, BooleanSupplier interrupted) {
    Position here = session.run().state().position();
    session.reject();
    Patch before = session.patch();
    display.say("The last repair is taken back.");
    try {
      search(name, seconds, interrupted);
    } finally {
      if (session.patch().equals(before)) {
        session.returnTo(here);
        display.state(session);
      }
    }
  }

  private void search(String name, int seconds, BooleanSupplier interrupted) {
    long start = System.nanoTime();
    Position here = session.run().state().position();
    Session.Outcome outcome;
    try {
      outcome = session.repair(Deadline.after(Duration.ofSeconds(seconds), interrupted));
    } catch (Deadline.Passed e) {
      throw new DebugException(
          interrupted.getAsBoolean()
              ? "interrupted; nothing is repaired"
              : "no repair was found in %d s. 'repair %d' searches longer, and specs that lie closer together make it quicker.\n%s"
                  .formatted(seconds, 5 * seconds, doubts()));
    }
    switch (outcome.kind()) {
      case NEEDLESS -> display.say("The program meets every spec as it is.");
      case NONE ->
          throw new DebugException(
              "no repair of up to %d changes meets every spec.\n%s"
                  .formatted(Repairer.MAX_CHANGES, doubts()));
      case TOO_LARGE ->
          throw new DebugException(
              "no repair was found, and the run is too long for a wider search. Try a smaller"
                  + " input, or more specs.\n"
                  + doubts());
      case REPAIRED -> {
        if (!outcome.suspectLines().isEmpty()) {
          display.say("Suspect: " + Display.lines(outcome.suspectLines()) + ".");
        }
        List<String> diff = new Listing(session.program(), session.patch()).diff(name);
        display.say(
            diff.isEmpty()
                ? "The source file meets every spec as it is."
                : String.join("\n", diff));
        display.say(
            String.format(
                Locale.ROOT,
                "Repaired in %.1f s. The program goes on with this change.",
                (System.nanoTime() - start) / 1e9));
        if (!session.state().position().equals(here)) {
          display.say("It no longer comes to where it stood, and stands here:");
        }
        display.state(session);
      }
    }
  }

  private String doubts() {
    String specs =
        session.specification().specs().values().stream()
            .map(spec -> spec.number() + " at line " + spec.position().point().line())
            .limit(12)
            .collect(joining(", "));
    SortedSet<Integer> opaque = session.program().opaqueLines();
    return (specs.isEmpty()
            ? "A spec would say what is right."
            : "The specs ("
                + specs
                + ") may contradict each other or the forced branches; 'forget NUMBER' drops one.")
        + (opaque.isEmpty()
            ? ""
            : "\nOr the fault is in " + Display.lines(opaque) + ", which cannot be repaired.");
  }
}
