package dev.ddmin.request;

import dev.ddmin.message.Problem;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.signature.Disagreement;
import dev.ddmin.oracle.signature.Learner;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import dev.ddmin.store.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the failure of a program is. If nothing describes it, it is learned from the original. */
public record FailureSpec(
    List<Pattern> match,
    List<Pattern> noMatch,
    @Nullable Integer exitCode,
    @Nullable Exit signal,
    boolean hangs,
    @Nullable String differsFrom,
    boolean exact,
    boolean anyFailure) {
  /** No option says anything about it. */
  public static final FailureSpec LEARNED =
      new FailureSpec(List.of(), List.of(), null, null, false, null, false, false);

  static final FailureSpec HANGS =
      new FailureSpec(List.of(), List.of(), null, null, true, null, false, false);

  public boolean anyGiven() {
    return !isLearned() || !noMatch.isEmpty() || exact;
  }

  /** Whether nothing describes the failure, so that it is learned from the original. */
  boolean isLearned() {
    return !isDescribed() && differsFrom == null && !anyFailure;
  }

  private boolean isDescribed() {
    return !match.isEmpty() || exitCode != null || signal != null || hangs;
  }

  Optional<Invocation> reference() {
    return Optional.ofNullable(differsFrom).map(Invocation::snippet);
  }

  void validate() {
    if (exitCode != null && (exitCode < 0 || exitCode > 255)) {
      throw Problem.usage("--exit-code takes a status from 0 to 255; for a signal, use --signal");
    }
    int ways = (exitCode == null ? 0 : 1) + (signal == null ? 0 : 1) + (hangs ? 1 : 0);
    if (ways > 1) {
      throw Problem.usage("a program ends in one way: give one of --exit-code, --signal, --hangs");
    }
    if (differsFrom != null && (ways > 0 || !match.isEmpty())) {
      throw Problem.usage(
          "--differs-from is the whole failure: drop --match, --exit-code, --signal and --hangs");
    }
    if (anyFailure && (ways > 0 || differsFrom != null || exact)) {
      throw Problem.usage(
          "--any-failure takes any way to fail: drop it, or --exact, --exit-code, --signal, --hangs"
              + " and --differs-from");
    }
    if (exact && isDescribed()) {
      throw Problem.usage(
          "--exact is for a failure that ddmin learns: drop it, or --match, --exit-code, --signal"
              + " and --hangs");
    }
  }

  /** A learner that has seen no run yet. It sees none if the options describe the failure. */
  public Learner learner(Input input) {
    SameFailure same = new SameFailure(input.name(), exact, input instanceof Revisions);
    return reference()
        .<Learner>map(other -> new Disagreement(other, input.name(), same))
        .orElse(same);
  }

  /** Judges each run as a learner would if that were the first. */
  public Criterion withoutLearning(Input input) {
    return differsFrom == null
        ? SameFailure.any()
        : (candidate, execution, rerun) -> learner(input).judge(candidate, execution, rerun);
  }

  /** The criterion that the options describe, or else the learning one. */
  Criterion criterion(Criterion learning) {
    Criterion criterion =
        anyFailure
            ? Criterion.anyFailure(match)
            : isDescribed() ? Criterion.described(exit(), match) : learning;
    return criterion.unless(noMatch);
  }

  Settings settings() {
    return Settings.NONE
        .list("match", match.stream().map(Pattern::pattern).toList())
        .list("no-match", noMatch.stream().map(Pattern::pattern).toList())
        .number("exit-code", exitCode == null ? null : exitCode.longValue())
        .number("signal", signal == null ? null : (long) signal.number())
        .flag("hangs", hangs)
        .text("differs-from", differsFrom)
        .flag("exact", exact)
        .flag("any-failure", anyFailure);
  }

  /** What a failing run does, in words, unless that is learned. */
  public String expectation() {
    List<String> parts = new ArrayList<>();
    exit().ifPresent(exit -> parts.add(exit.toString()));
    if (anyFailure) {
      parts.add("a signal, or any exit but 0 and 125");
    }
    match.forEach(pattern -> parts.add("output that matches " + pattern));
    reference()
        .ifPresent(
            other -> parts.add("exit 0 on at least one side, and another result than: " + other));
    noMatch.forEach(pattern -> parts.add("no output that matches " + pattern));
    return String.join(", ", parts);
  }

  /** How a failing run is seen to end, if that is given. */
  Optional<Exit> exit() {
    if (signal != null) {
      return Optional.of(Runner.deathBy(signal.number()));
    }
    return hangs ? Optional.of(Exit.TIMED_OUT) : Optional.ofNullable(exitCode).map(Exit::status);
  }
}
