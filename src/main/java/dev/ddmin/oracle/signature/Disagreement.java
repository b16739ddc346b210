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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns how a program and a reference disagree on the original, and from then on accepts only that
 * kind of disagreement.
 */
public final class Disagreement implements Learner {
  private static final int MOST_LINES = 1000;
  private static final int LINES_SHOWN = 5;
  private static final int LINE_LENGTH = 200;
  private static final String AFTER = ", after ";
  private static final Pattern LABEL =
      Pattern.compile("(?<![\\p{L}\\d_])(\\p{L}[\\p{L}_]*+)[\"']? ?[:=]$");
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
  private boolean isRepeating;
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
    repeated |= isRepeating;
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
    List<String> kinds = kinds(runs, label -> true);
    if (kinds.isEmpty() || kind.isEmpty()) {
      return Outcome.PASS;
    }
    String sought = kind.get();
    return kinds.stream().anyMatch(seen -> seen.equals(sought) || seen.startsWith(sought + AFTER))
        ? Outcome.FAIL
        : Outcome.UNRESOLVED;
  }

  /** Two runs may print the same time by chance, so times go unless the sides differ only so. */
  private void learn(Original first) {
    original = first;
    variation = Variation.TIMES;
    if (kindOf(first).isEmpty()) {
      variation = Variation.NONE;
    }
    kind = kindOf(first);
  }

  /** If the sides now agree in more than a time, it is the failure that comes and goes. */
  private void learnVariation(Original first, Pair runs, boolean agree) {
    if (repeated || (agree && !variation.equals(Variation.NONE))) {
      return;
    }
    repeated = true;
    variation =
        variation
            .plus(first.runs.own.out().text(), runs.own.out().text())
            .plus(first.runs.other.out().text(), runs.other.out().text());
    kind = kindOf(first);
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
    Matcher before =
        LABEL.matcher(String.join(" ", Arrays.copyOfRange(own, Math.max(0, at - 2), at)));
    String label = before.find() ? before.group(1) : "";
    return valueKind(own, at)
        + " in place of "
        + valueKind(other, at)
        + (!label.isEmpty() && keepsLabel.test(label) ? AFTER + label : "");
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

  /** Each side's output from just before the two part, or else the end of what it says. */
  @Override
  public synchronized Optional<String> comparison(Execution own, Execution other) {
    int at =
        Arrays.mismatch(
            variation.maskedLines(own.out().text()).toArray(),
            variation.maskedLines(other.out().text()).toArray());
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
    isRepeating = next == Phase.REPEATS;
  }

  @Override
  public synchronized boolean wantsRepeat() {
    return !repeated && (kind.isPresent() || sameFailure.wantsRepeat());
  }

  @Override
  public synchronized Optional<String> objection() {
    return original != null && original.runs.bothSucceed() && kind.isEmpty()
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
