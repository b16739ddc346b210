package dev.ddmin.oracle.remote;

import dev.ddmin.oracle.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * What each machine has made of one check. Runs that the search did not ask for are held back until
 * their machine has shown it: only then is a miss a sign of flakiness, and not of another compiler.
 *
 * @param <C> the candidates
 */
final class WorkerValidation<C> {
  // For a machine to show a failure that another has shown. It may be flaky, and not yet seen so.
  private static final int TRIES = 8;
  private static final int FLAKY_TRIES = 30;

  private record Run<C>(C candidate, Trial trial) {}

  private static final class Sheet<C> {
    final Set<Integer> missed = new HashSet<>();
    final Set<Integer> shown = new HashSet<>();
    final List<Run<C>> heldBack = new ArrayList<>();
    long quickestNanos = Long.MAX_VALUE;
  }

  final WorkerCheck<C> check;
  private final Map<String, Sheet<C>> sheets = new HashMap<>();
  private final List<Run<C>> reserved = new ArrayList<>();
  private Optional<String> first = Optional.empty();
  private boolean flaky;

  WorkerValidation(WorkerCheck<C> check) {
    this.check = check;
  }

  /** Takes in a run of any candidate. */
  synchronized void note(String place, C candidate, Trial trial, boolean asked) {
    int index = check.candidates().indexOf(candidate);
    if (index < 0) {
      return;
    }
    Sheet<C> sheet = sheet(place);
    if (check.isShownBy(trial.outcome())) {
      sheet.shown.add(index);
      sheet.quickestNanos =
          Math.min(sheet.quickestNanos, Math.max(1, trial.execution().time().toNanos()));
      first = first.or(() -> Optional.of(place));
    } else {
      sheet.missed.add(index);
    }
    flaky |= sheet.shown.contains(index) && sheet.missed.contains(index);
    if (!asked) {
      sheet.heldBack.add(new Run<>(candidate, trial));
    }
  }

  /** The machine that showed it first. */
  synchronized Optional<String> first() {
    return first;
  }

  /** How many times as long a machine took to show it as the fastest one. */
  synchronized double slowness(String place) {
    long fastest = sheets.values().stream().mapToLong(sheet -> sheet.quickestNanos).min().orElse(1);
    return sheet(place).shown.isEmpty() ? 1 : (double) sheet(place).quickestNanos / fastest;
  }

  /** What a machine is to run next, if it has not shown it and has tries left. */
  synchronized Optional<C> next(String place) {
    int tries = check.tries();
    if (check.fails() && first.isPresent()) {
      tries = Math.max(tries, flaky ? FLAKY_TRIES : TRIES);
    }
    int count = check.candidates().size();
    int made = sheet(place).heldBack.size();
    return sheet(place).shown.isEmpty() && made < tries * count
        ? Optional.of(check.candidates().get(made % count))
        : Optional.empty();
  }

  /** The last run of a machine that has had its tries in vain. */
  synchronized Optional<Trial> disagreement(String place) {
    List<Run<C>> runs = sheet(place).heldBack;
    return sheet(place).shown.isEmpty() && next(place).isEmpty()
        ? Optional.of(runs.get(runs.size() - 1).trial)
        : Optional.empty();
  }

  /** Keeps a machine's last run of each candidate for the check that is about to ask for it. */
  synchronized void reserve(String place) {
    List<Run<C>> runs = sheet(place).heldBack;
    for (int i = runs.size() - 1; i >= 0; i--) {
      C candidate = runs.get(i).candidate;
      if (reserved.stream().noneMatch(run -> run.candidate.equals(candidate))) {
        reserved.add(runs.remove(i));
      }
    }
  }

  /** Gives a reserved run away. */
  synchronized Optional<Trial> claim(C candidate) {
    Optional<Run<C>> run =
        reserved.stream().filter(any -> any.candidate.equals(candidate)).findFirst();
    run.ifPresent(reserved::remove);
    return run.map(Run::trial);
  }

  /** Hands over, once, the runs that bear on the rate of a failure. */
  synchronized void report(BiConsumer<C, Trial> listener) {
    for (Sheet<C> sheet : sheets.values()) {
      if (check.fails() && !sheet.shown.isEmpty()) {
        sheet.heldBack.forEach(run -> listener.accept(run.candidate, run.trial));
        sheet.heldBack.clear();
      }
    }
  }

  private Sheet<C> sheet(String place) {
    return sheets.computeIfAbsent(place, name -> new Sheet<>());
  }
}
