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
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns how a program and a reference disagree on the original, and from then on accepts only that
 * kind of disagreement.
 */
public final class Disagreement implements Learner {
  private static final int MOST_LINES = 1000;
  private static final Pattern SEPARATOR = Pattern.compile("[\\s,;|]+|(?<=[:=])");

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
  private boolean repeated;
  private Optional<String> kind = Optional.empty();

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
    Outcome outcome = sameFailure.judge(candidate, runs.failing(), rerun);
    if (original == null && outcome == Outcome.FAIL) {
      original = new Original(candidate, runs, new InputNames(candidate, inputName));
    }
    return outcome;
  }

  private Outcome compare(Candidate candidate, Pair runs) {
    if (runs.own.out().sameAs(runs.other.out())) {
      return Outcome.PASS;
    }
    if (original == null) {
      original = new Original(candidate, runs, new InputNames(candidate, inputName));
      kind = kindOf(original);
    } else if (!original.runs.bothSucceed()) {
      return Outcome.UNRESOLVED;
    } else if (!repeated && candidate.equals(original.input)) {
      repeated = true;
      variation =
          variation
              .plus(original.runs.own.out().text(), runs.own.out().text())
              .plus(original.runs.other.out().text(), runs.other.out().text());
      kind = kindOf(original);
    }
    List<String> kinds = kinds(runs, label -> true);
    if (kinds.isEmpty() || kind.isEmpty()) {
      return Outcome.PASS;
    }
    String sought = kind.get();
    return kinds.stream().anyMatch(seen -> seen.startsWith(sought))
        ? Outcome.FAIL
        : Outcome.UNRESOLVED;
  }

  /** A label that the input has may change with it. */
  private Optional<String> kindOf(Original first) {
    return kinds(first.runs, label -> !first.names.isEcho(label)).stream().findFirst();
  }

  /** The ways in which two outputs that are not the same differ, other than by chance. */
  private List<String> kinds(Pair runs, Predicate<String> keepsLabel) {
    String ownText = runs.own.out().text();
    String otherText = runs.other.out().text();
    List<String> own = variation.steadyLines(ownText);
    List<String> other = variation.steadyLines(otherText);
    if (ownText.lines().toList().equals(otherText.lines().toList())
        || isBinary(ownText)
        || isBinary(otherText)) {
      return List.of("other bytes");
    }
    if (own.size() != other.size()) {
      return List.of(own.size() > other.size() ? "more lines" : "fewer lines");
    }
    return IntStream.range(0, own.size())
        .filter(i -> !own.get(i).equals(other.get(i)))
        .limit(MOST_LINES)
        .mapToObj(i -> kind(own.get(i), other.get(i), keepsLabel))
        .toList();
  }

  private static boolean isBinary(String text) {
    return text.indexOf('\0') >= 0;
  }

  private static String kind(String ownLine, String otherLine, Predicate<String> keepsLabel) {
    String[] own = SEPARATOR.split(ownLine.strip());
    String[] other = SEPARATOR.split(otherLine.strip());
    int at = Arrays.mismatch(own, other);
    if (at < 0) {
      return "other spacing";
    }
    String label = at > 0 && own[at - 1].matches("\\p{L}[\\p{L}_]*[:=]") ? own[at - 1] : "";
    return valueKind(own, at)
        + " in place of "
        + valueKind(other, at)
        + (!label.isEmpty() && keepsLabel.test(label) ? ", after " + label : "");
  }

  /** Digits and letters are one kind, since a checksum may have either. */
  private static String valueKind(String[] words, int at) {
    if (at >= words.length || words[at].isEmpty()) {
      return "nothing";
    }
    return words[at].matches("(?i)\\W*(?:null|nil|none|nan|inf(?:inity)?|undefined)\\W*")
        ? "a null, NaN or infinity"
        : "one value";
  }

  @Override
  public synchronized Optional<String> description() {
    if (original == null || original.runs.bothSucceed()) {
      return kind.map(
          what ->
              "both exit 0, and the program prints "
                  + what.replace("one value in place of one value", "another value"));
    }
    String side = original.runs.ownFails() ? "the program" : "the reference";
    return sameFailure.description().map(failure -> "only " + side + " fails: " + failure);
  }

  @Override
  public synchronized boolean wantsSecondRun() {
    return kind.isPresent() ? !repeated : sameFailure.wantsSecondRun();
  }

  @Override
  public synchronized Optional<String> objection() {
    return repeated && kind.isEmpty()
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
