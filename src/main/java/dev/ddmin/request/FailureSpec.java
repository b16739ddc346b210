package dev.ddmin.request;

import dev.ddmin.message.Problem;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.signature.Disagreement;
import dev.ddmin.oracle.signature.Learner;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.oracle.signature.Slowdown;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Runner;
import dev.ddmin.store.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the failure of a program is. If nothing describes it, it is learned from the original. */
public record FailureSpec(
    List<Pattern> match,
    List<Pattern> noMatch,
    @Nullable Integer exitCode,
    @Nullable Exit signal,
    boolean hangs,
    boolean outOfMemory,
    @Nullable String differsFrom,
    @Nullable String slowerThan,
    @Nullable Double factor,
    boolean exact,
    boolean anyFailure) {
  static final FailureSpec HANGS =
      new FailureSpec(
          List.of(), List.of(), null, null, true, false, null, null, null, false, false);

  public boolean anyGiven() {
    return !isLearned() || !noMatch.isEmpty() || exact || factor != null;
  }

  /** Whether nothing describes the failure, so that it is learned from the original. */
  boolean isLearned() {
    return !isDescribed() && !compares() && !anyFailure;
  }

  private boolean isDescribed() {
    return !match.isEmpty() || exitCode != null || signal != null || isAtLimit();
  }

  /** Whether it is reaching a limit. A smallest input only just does, and so not in every run. */
  public boolean isAtLimit() {
    return hangs || outOfMemory;
  }

  /** Whether the program is compared with a reference, which runs after it. */
  public boolean compares() {
    return reference().isPresent();
  }

  Optional<Invocation> reference() {
    return Optional.ofNullable(differsFrom)
        .or(() -> Optional.ofNullable(slowerThan))
        .map(Invocation::snippet);
  }

  void validate() {
    if (exitCode != null && (exitCode < 0 || exitCode > 255)) {
      throw Problem.usage("--exit-code takes a status from 0 to 255; for a signal, use --signal");
    }
    long ways =
        Stream.of(exitCode != null, signal != null, hangs, outOfMemory)
            .filter(given -> given)
            .count();
    if (ways > 1) {
      throw Problem.usage(
          "a program ends in one way: give one of --exit-code, --signal, --hangs, --out-of-memory");
    }
    validateComparison();
    if (anyFailure && (ways > 0 || compares() || exact)) {
      throw Problem.usage(
          "--any-failure takes any way to fail: drop it, or --exact, --exit-code, --signal,"
              + " --hangs, --out-of-memory, --differs-from and --slower-than");
    }
    if (exact && isDescribed()) {
      throw Problem.usage(
          "--exact is for a failure that ddmin learns: drop it, or --match, --exit-code, --signal,"
              + " --hangs and --out-of-memory");
    }
  }

  private void validateComparison() {
    if (Stream.of(differsFrom, slowerThan)
        .anyMatch(snippet -> snippet != null && snippet.isBlank())) {
      throw Problem.usage("the command to compare with is empty; is a variable not set?");
    }
    if (compares() && isDescribed()) {
      throw Problem.usage(
          (slowerThan == null ? "--differs-from" : "--slower-than")
              + " is the whole failure: drop --match, --exit-code, --signal, --hangs and"
              + " --out-of-memory");
    }
    if (slowerThan == null && factor != null) {
      throw Problem.usage("--factor says how much slower: add --slower-than SNIPPET, or drop it");
    }
    if (slowerThan != null && (differsFrom != null || exact)) {
      throw Problem.usage(
          "--slower-than compares only times: drop it, or --differs-from and --exact");
    }
    if (slowerThan != null && !Runner.isolatesCommands()) {
      throw Problem.usage(
          "--slower-than needs the native library, which did not load; compare the times in an"
              + " --oracle instead");
    }
  }

  /** A learner that has seen no run yet. It sees none if the options describe the failure. */
  public Learner learner(Input input) {
    if (slowerThan != null) {
      return new Slowdown(
          Invocation.snippet(slowerThan),
          factor == null ? OptionalDouble.empty() : OptionalDouble.of(factor));
    }
    SameFailure same = new SameFailure(input.name(), exact, input instanceof Revisions);
    return reference()
        .<Learner>map(other -> new Disagreement(other, input.name(), same))
        .orElse(same);
  }

  /** Judges each run as a learner would if that were the first. */
  public Criterion withoutLearning(Input input) {
    return !compares()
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
        .flag("out-of-memory", outOfMemory)
        .text("differs-from", differsFrom)
        .text("slower-than", slowerThan)
        .fraction("factor", factor)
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
    if (differsFrom != null) {
      parts.add("exit 0 on at least one side, and another result than: " + differsFrom);
    }
    if (slowerThan != null) {
      parts.add(
          "the same exit status on both sides, and at least 20 ms more and "
              + Objects.requireNonNullElse(factor, Slowdown.LEAST_FACTOR)
              + " times the processor time of: "
              + slowerThan);
    }
    noMatch.forEach(pattern -> parts.add("no output that matches " + pattern));
    return String.join(", ", parts);
  }

  /** How a failing run is seen to end, if that is given. */
  Optional<Exit> exit() {
    if (signal != null) {
      return Optional.of(Runner.deathBy(signal.number()));
    }
    if (outOfMemory) {
      return Optional.of(Exit.OUT_OF_MEMORY);
    }
    return hangs ? Optional.of(Exit.TIMED_OUT) : Optional.ofNullable(exitCode).map(Exit::status);
  }
}
