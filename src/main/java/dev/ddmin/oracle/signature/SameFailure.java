package dev.ddmin.oracle.signature;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Learns the first failure that it sees, and from then on accepts only that one. */
public final class SameFailure implements Learner {
  private static final int MAX_OTHERS = 100;
  private static final int MOST_READINGS = 60;

  // The shell's statuses for a program that it could not start.
  private static final List<Exit> NOT_STARTED = List.of(Exit.status(126), Exit.status(127));
  private static final Pattern NOT_FOUND =
      Pattern.compile(
          "(?m)(?:: (?:line )?\\d+: |^\\S*sh: )(?:exec: )?([^\\s:]+): (?:command )?not found$"
              + "|^\\S*env: \\W?([\\w.+-]+)\\W?: No such file");

  /** A crash that is not the one sought, and the smallest input that showed it. */
  public record Other(Signature signature, Candidate input) {}

  /** What the first failure has taught. */
  private record Original(Candidate input, FailureToKeep sought, boolean mustCompile) {}

  private final String inputName;
  private final boolean exact;
  private final boolean betweenRevisions;
  private final ProgramFiles programFiles;
  private final List<Other> others = new ArrayList<>();
  private @Nullable Original original;
  private boolean repeated;
  private Optional<String> missingProgram = Optional.empty();

  public SameFailure(String inputName, boolean exact, boolean betweenRevisions) {
    this(inputName, exact, betweenRevisions, Path.of(""));
  }

  SameFailure(String inputName, boolean exact, boolean betweenRevisions, Path userDirectory) {
    programFiles = new ProgramFiles(userDirectory, inputName);
    this.inputName = inputName;
    this.exact = exact;
    this.betweenRevisions = betweenRevisions;
  }

  /** Takes whatever would be learned as a first failure, without the cost of reading it. */
  public static Criterion any() {
    return (candidate, execution, rerun) -> {
      Exit exit = execution.exit();
      if (exit.hitLimit() || NOT_STARTED.contains(exit)) {
        return Outcome.UNRESOLVED;
      }
      return exit.equals(Exit.SUCCESS) ? Outcome.PASS : Outcome.FAIL;
    };
  }

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun) {
    Exit exit = execution.exit();
    if (exit.hitLimit() || (betweenRevisions && exit.equals(SKIP))) {
      return Outcome.UNRESOLVED;
    }
    InputNames names = new InputNames(candidate, inputName);
    if (exit.equals(Exit.SUCCESS) || candidate.size() == 0) {
      // Its output is read as if it had ended like the original.
      exitOfPossibleBanner(candidate).ifPresent(end -> learnBanner(read(end, execution), names));
    }
    return exit.equals(Exit.SUCCESS)
        ? Outcome.PASS
        : judge(candidate, names, execution, read(exit, execution));
  }

  private synchronized Outcome judge(
      Candidate candidate, InputNames names, Execution execution, List<Reading> run) {
    String err = execution.err().text();
    if (original == null) {
      if (NOT_STARTED.contains(execution.exit())) {
        return Outcome.UNRESOLVED;
      }
      FailureToKeep first =
          new FailureToKeep(
              run.stream().map(reading -> settled(reading, names)), names, exact, betweenRevisions);
      // A crash on valid code is worth more than the same crash after an error.
      boolean compiles = first.signature().crash() && !Signatures.showsCompilerError(err);
      original = new Original(candidate, first, compiles);
      missingProgram = missingProgram(err, names);
      return Outcome.FAIL;
    }
    FailureToKeep sought = original.sought;
    if (!repeated && candidate.equals(original.input)) {
      sought.learnVariation(run);
      repeated = sought.find(run, names).isPresent();
    }
    if (sought.find(run, names).isEmpty()) {
      remember(run.get(0), candidate, names);
      return Outcome.UNRESOLVED;
    }
    if (original.mustCompile && Signatures.showsCompilerError(err)) {
      return Outcome.UNRESOLVED;
    }
    sought.accept(run, names);
    return Outcome.FAIL;
  }

  /** Without a position that another candidate may move. */
  private Reading settled(Reading reading, InputNames names) {
    return reading.withPositionIf(
        position ->
            !betweenRevisions
                && programFiles.contain(position, names)
                && reading.frames().stream().limit(1).noneMatch(names::hasFrame));
  }

  private List<Reading> read(Exit exit, Execution execution) {
    return Signatures.readings(exit, execution.out().text(), execution.err().text())
        .limit(readsOn() ? MOST_READINGS : 1)
        .toList();
  }

  private synchronized boolean readsOn() {
    return original == null || original.sought.readsOn();
  }

  /** A pass of the original itself only shows that the failure is flaky. */
  private synchronized Optional<Exit> exitOfPossibleBanner(Candidate candidate) {
    return Optional.ofNullable(original)
        .filter(first -> !first.input.equals(candidate))
        .map(Original::sought)
        .filter(FailureToKeep::mayBeBanner)
        .map(sought -> sought.signature().exit());
  }

  private synchronized void learnBanner(List<Reading> run, InputNames names) {
    learned().ifPresent(sought -> sought.learnBanner(run, names));
  }

  private Optional<FailureToKeep> learned() {
    return Optional.ofNullable(original).map(Original::sought);
  }

  @Override
  public synchronized Optional<String> description() {
    return learned().map(sought -> sought.signature().toString());
  }

  @Override
  public synchronized boolean wantsRepeat() {
    return !repeated && learned().filter(sought -> !sought.message().isEmpty()).isPresent();
  }

  @Override
  public synchronized Optional<String> objection() {
    String message = learned().map(sought -> sought.signature().line()).orElse("");
    return missingProgram
        .filter(any -> message.matches(".*(?:not found|No such file).*"))
        .map(
            name ->
                "the original fails, but it seems only for want of the program "
                    + name
                    + ". Install it, or give its path.\n"
                    + "If this is the very failure to keep, describe it with --exit-code or"
                    + " --match.");
  }

  @Override
  public synchronized Optional<String> warning() {
    return missingProgram.map(
        name -> "the original's run did not find " + name + ", and may fail only for that reason");
  }

  @Override
  public synchronized boolean learnsFrom(Candidate candidate) {
    return candidate.size() == 0 && exitOfPossibleBanner(candidate).isPresent();
  }

  @Override
  public synchronized Optional<Messages> changedMessages(Candidate result, Execution execution) {
    InputNames names = new InputNames(result, inputName);
    return learned()
        .flatMap(
            sought ->
                sought
                    .find(read(execution.exit(), execution), names)
                    .map(Reading::text)
                    .filter(sought::differsFrom)
                    .map(text -> new Messages(sought.message(), text)));
  }

  @Override
  public synchronized List<Other> others() {
    return List.copyOf(others);
  }

  /** A command that the input itself names may well be the user's bug. */
  private static Optional<String> missingProgram(String err, InputNames names) {
    return NOT_FOUND
        .matcher(err)
        .results()
        .map(Recogniser::groups)
        .filter(name -> !names.has(name))
        .findFirst();
  }

  private void remember(Reading reading, Candidate candidate, InputNames names) {
    // Deleting a definition is the search's own doing, and no find.
    if (!reading.crash() || names.isMissedBy(reading.signature(Wording.LOOSE))) {
      return;
    }
    Signature seen = settled(reading, names).signature(Wording.LOOSE);
    for (int i = 0; i < others.size(); i++) {
      Other known = others.get(i);
      if (known.signature.covers(seen)) {
        if (candidate.size() < known.input.size()) {
          others.set(i, new Other(known.signature, candidate));
        }
        return;
      }
    }
    long held = others.stream().mapToLong(other -> other.input.size()).sum();
    if (others.size() < MAX_OTHERS && held < Runtime.getRuntime().maxMemory() / 8) {
      others.add(new Other(names.open(seen), candidate));
    }
  }
}
