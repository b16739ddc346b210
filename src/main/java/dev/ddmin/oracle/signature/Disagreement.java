package dev.ddmin.oracle.signature;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Learns how a program and a reference disagree on the original, and from then on accepts only that
 * kind of disagreement.
 */
public final class Disagreement implements Learner {
  private static final int LINES_SHOWN = 5;
  private static final int LINE_LENGTH = 200;

  /** The program's run, and the reference's. */
  private record Pair(Execution own, Execution other) {
    boolean bothSucceed() {
      return own.exit().equals(Exit.SUCCESS) && other.exit().equals(Exit.SUCCESS);
    }

    boolean ownFails() {
      return !own.exit().equals(Exit.SUCCESS);
    }

    Execution failing() {
      return ownFails() ? own : other;
    }
  }

  private record Original(Candidate input, Pair runs, InputNames names) {}

  private final Invocation reference;
  private final String inputName;
  // For the side that does not exit 0, if there is one.
  private final SameFailure sameFailure;
  private @Nullable Original original;
  private Variation variation = Variation.NONE;
  private boolean isRepeating;
  // Whether the original has run often enough to show what varies.
  private boolean isSettled;
  private Optional<Mismatch> sought = Optional.empty();

  public Disagreement(Invocation reference, String inputName, SameFailure sameFailure) {
    this.reference = reference;
    this.inputName = inputName;
    this.sameFailure = sameFailure;
  }

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun)
      throws IOException, InterruptedException {
    if (execution.exit().hitLimit() || !mayEndIn(execution.exit())) {
      return Outcome.UNRESOLVED;
    }
    return judge(candidate, new Pair(execution, rerun.run(reference)), rerun);
  }

  /** Saves the reference's run where it could make no difference. */
  private synchronized boolean mayEndIn(Exit exit) {
    return original == null || original.runs.ownFails() || exit.equals(Exit.SUCCESS);
  }

  private synchronized Outcome judge(Candidate candidate, Pair runs, Rerun rerun) {
    if (runs.bothSucceed()) {
      return compare(candidate, runs);
    }
    boolean oneSided =
        runs.own.exit().equals(Exit.SUCCESS) || runs.other.exit().equals(Exit.SUCCESS);
    if (!oneSided
        || (original != null
            && (original.runs.bothSucceed() || original.runs.ownFails() != runs.ownFails()))) {
      return Outcome.UNRESOLVED;
    }
    isSettled |= isRepeating;
    Outcome outcome = sameFailure.judge(candidate, runs.failing(), rerun);
    if (original == null && outcome == Outcome.FAIL) {
      original = new Original(candidate, runs, new InputNames(candidate, inputName));
    }
    return outcome;
  }

  private Outcome compare(Candidate candidate, Pair runs) {
    boolean agree = runs.own.out().sameAs(runs.other.out());
    if (original == null && !agree) {
      learn(new Original(candidate, runs, new InputNames(candidate, inputName)));
    } else if (original != null && !original.runs.bothSucceed()) {
      return agree ? Outcome.PASS : Outcome.UNRESOLVED;
    } else if (original != null && (isRepeating || candidate.equals(original.input))) {
      learnVariation(original, runs, agree);
    }
    if (agree) {
      return Outcome.PASS;
    }
    List<Mismatch> seen = mismatches(runs);
    if (seen.isEmpty() || sought.isEmpty()) {
      return Outcome.PASS;
    }
    return seen.stream().anyMatch(sought.get()::covers) ? Outcome.FAIL : Outcome.UNRESOLVED;
  }

  /** Two runs may print the same time by chance, so times go unless the sides differ only so. */
  private void learn(Original first) {
    original = first;
    variation = Variation.TIMES;
    sought = firstMismatch(first);
    if (sought.isEmpty()) {
      variation = Variation.NONE;
      sought = firstMismatch(first);
    }
  }

  /** If the sides now agree in more than a time, it is the failure that comes and goes. */
  private void learnVariation(Original first, Pair runs, boolean agree) {
    if (isSettled || (agree && !variation.equals(Variation.NONE))) {
      return;
    }
    Variation before = variation;
    variation =
        variation
            .plus(first.runs.own.out().text(), runs.own.out().text())
            .plus(first.runs.other.out().text(), runs.other.out().text());
    sought = firstMismatch(first);
    // A line that comes and goes may well be in two runs.
    isSettled =
        !isRepeating
            || (variation.equals(before) && sought.filter(Mismatch::isInNumberOfLines).isEmpty());
  }

  /** A label that the input has may change with it. */
  private Optional<Mismatch> firstMismatch(Original first) {
    return mismatches(first.runs).stream()
        .findFirst()
        .map(mismatch -> mismatch.withoutLabelIf(first.names::isEcho));
  }

  private List<Mismatch> mismatches(Pair runs) {
    return Mismatch.between(runs.own.out().text(), runs.other.out().text(), variation);
  }

  @Override
  public synchronized Optional<String> description() {
    if (original == null || original.runs.bothSucceed()) {
      return sought.map(mismatch -> "both exit 0, and the program prints " + mismatch);
    }
    String side = original.runs.ownFails() ? "the program" : "the reference";
    return sameFailure.description().map(failure -> "only " + side + " fails: " + failure);
  }

  /** Each side's output from just before the two part, or else the end of what it says. */
  @Override
  public synchronized Optional<String> comparison(Execution own, Execution other) {
    List<String> ownLines = own.out().text().lines().toList();
    List<String> otherLines = other.out().text().lines().toList();
    int at =
        Arrays.mismatch(
            variation.masked(ownLines, otherLines).toArray(),
            variation.masked(otherLines, ownLines).toArray());
    int from = new Pair(own, other).bothSucceed() && at > 1 ? at - 1 : 0;
    return Optional.of(side("program:  ", own, from) + side("reference:", other, from));
  }

  private static String side(String name, Execution run, int from) {
    boolean succeeds = run.exit().equals(Exit.SUCCESS);
    List<String> lines = (succeeds ? run.out().text() : run.text()).lines().toList();
    int start = succeeds ? from : Math.max(0, lines.size() - LINES_SHOWN);
    int end = Math.min(lines.size(), start + LINES_SHOWN);
    StringBuilder text = new StringBuilder("\n  " + name + " " + run.exit());
    if (lines.isEmpty()) {
      text.append(", no output");
    } else if (end - start < lines.size()) {
      text.append(", lines " + (start + 1) + " to " + end + " of " + lines.size());
    }
    for (String line : lines.subList(start, end)) {
      text.append("\n    ")
          .append(line.length() > LINE_LENGTH ? line.substring(0, LINE_LENGTH) + "..." : line);
    }
    return text.toString();
  }

  @Override
  public synchronized void enter(Phase next) {
    isSettled |= next == Phase.SEARCH;
    isRepeating = next == Phase.REPEATS;
  }

  @Override
  public synchronized boolean wantsRepeat() {
    return !isSettled && (sought.isPresent() || sameFailure.wantsRepeat());
  }

  @Override
  public synchronized Optional<String> objection() {
    return original != null && original.runs.bothSucceed() && sought.isEmpty()
        ? Optional.of(
            "the original does not fail: the two outputs differ only in what also varies between"
                + " two runs of one side, such as a time or an address.\n"
                + "If that is the bug, write a script that looks for it, and give it to --oracle.")
        : sameFailure.objection();
  }

  @Override
  public Optional<String> warning() {
    return sameFailure.warning();
  }
}
