package dev.ddmin.workflow.triage;

import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.request.Crash;
import dev.ddmin.request.Heap;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.session.Progress;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Witness;
import dev.ddmin.store.TriageLog;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Runs the crashes that have not been run yet, and groups all by their faults. */
final class Sorting {
  private static final Duration SHORTEST_LIMIT = Duration.ofSeconds(10);
  // Each step of a hang's reduction waits for all of its limit.
  private static final Duration QUICK_LIMIT = Duration.ofSeconds(2);
  private static final int HEADROOM = 10;
  private static final int FLAKY_TRIES = 10;

  private record Shown(Crash crash, Witness witness) {}

  private final List<Crash> crashes;
  private final OracleSpec oracle;
  private final TriageDirectory directory;
  private final SearchRuntime runtime;
  private final Map<String, Integer> copies = new HashMap<>();
  private final Set<Fault> kinds = new HashSet<>();
  // Of the smallest crash of each kind alone, for outputs are large.
  private final Map<Fault, Shown> witnesses = new HashMap<>();
  private Optional<String> whyNone = Optional.empty();
  private int sorted;

  Sorting(List<Crash> heap, OracleSpec oracle, TriageDirectory directory, SearchRuntime runtime) {
    crashes = heap.stream().sorted(Crash.BY_SIZE).toList();
    this.oracle = oracle;
    this.directory = directory;
    this.runtime = runtime;
    crashes.forEach(crash -> copies.merge(crash.id(), 1, Integer::sum));
  }

  /** It throws if no crash fails. */
  void run() throws IOException, Stopped {
    runs().flatMap(run -> Stream.ofNullable(run.seen())).forEach(seen -> kinds.add(seen.open()));
    for (int tries = oracle.flaky() ? FLAKY_TRIES : 1; tries > 0; tries--) {
      survey(crash -> directory.run(crash).isEmpty(), tries == 1);
    }
    // Slow crashes raise the limit, and what was taken for a hang may be one more of them.
    while (crashes.stream().anyMatch(cutShort(limit()))) {
      survey(cutShort(limit()), true);
    }
    if (runs().allMatch(run -> run.seen() == null)) {
      throw new Problem(Reason.NOT_REPRODUCED, whyNone.orElse("none of the crashes fails"));
    }
  }

  /** A message that seems to quote the input does so only if it seems to in all that print it. */
  List<Group> groups() {
    Map<Fault, Fault> keys = new HashMap<>();
    runs()
        .flatMap(run -> Stream.ofNullable(run.seen()))
        .forEach(
            seen ->
                keys.merge(
                    seen.fault(),
                    seen.open(),
                    (one, other) -> one.equals(other) ? one : seen.fault()));
    Map<Fault, Group> groups = new LinkedHashMap<>();
    for (Crash crash : crashes) {
      directory
          .seen(crash)
          .ifPresent(
              seen ->
                  groups
                      .computeIfAbsent(
                          keys.getOrDefault(seen.fault(), seen.fault()), key -> new Group())
                      .add(crash, seen.fault()));
    }
    return List.copyOf(groups.values());
  }

  /** A crash that has failed, as it is. */
  Example unreduced(Crash crash) throws IOException {
    Fault.Seen seen = directory.seen(crash).orElseThrow();
    Optional<Witness> witness =
        Optional.ofNullable(witnesses.get(seen.open()))
            .filter(shown -> shown.crash.id().equals(crash.id()))
            .map(Shown::witness);
    return new Example(crash, crash.read().bytes(), seen.fault(), false, List.of(), witness);
  }

  /** How long a run may take before it is a hang. */
  Duration limit() {
    long slowest =
        runs()
            .filter(run -> run.seen() != null && !isHang(run))
            .mapToLong(TriageLog.Run::millis)
            .max()
            .orElse(0);
    return Objects.requireNonNullElse(
        oracle.timeout(),
        Duration.ofMillis(Math.max(SHORTEST_LIMIT.toMillis(), HEADROOM * slowest)));
  }

  /** The same while a hang is reduced: shorter, if the program is known to be quick. */
  Duration limitToReduce() {
    long[] times =
        runs().filter(run -> !isHang(run)).mapToLong(TriageLog.Run::millis).sorted().toArray();
    if (oracle.timeout() != null || times.length == 0) {
      return limit();
    }
    // In coarse steps, for a journal is resumed only with the same limit.
    Duration roomy = QUICK_LIMIT;
    while (roomy.toMillis() < HEADROOM * times[times.length / 2]) {
      roomy = roomy.multipliedBy(2);
    }
    return Collections.min(List.of(roomy, limit()));
  }

  /** The flag says whether this is the last try of those that do not fail. */
  private void survey(Predicate<Crash> wanted, boolean last) throws IOException, Stopped {
    Set<String> ids = new HashSet<>();
    // What is likely to hang comes last, so that the rest is sorted meanwhile.
    List<Crash> open =
        crashes.stream()
            .filter(wanted)
            .sorted(Comparator.comparing(Heap::isFiledAsHang))
            .filter(crash -> ids.add(crash.id()))
            .toList();
    if (open.isEmpty()) {
      return;
    }
    sorted = crashes.size() - (int) crashes.stream().filter(wanted).count();
    Duration limit = limit();
    new Survey(open, oracle.within(limit), answer -> note(answer, limit, last))
        .run(runtime, this::show);
  }

  private void show(Progress progress) {
    progress.showSorted(sorted, crashes.size(), kinds.size());
  }

  private void note(Survey.Answer answer, Duration limit, boolean last) throws IOException {
    Crash crash = answer.crash();
    Fault.Seen seen = answer.seen().orElse(null);
    boolean hangs = seen != null && seen.fault().equals(Fault.HANG);
    if (seen != null) {
      if (kinds.add(seen.open()) && hangs && oracle.timeout() == null) {
        runtime
            .observer()
            .notice(
                "a run that takes over "
                    + Text.duration(limit)
                    + " counts as a hang; --timeout sets another limit");
      }
      witnesses.merge(
          seen.open(),
          new Shown(crash, answer.witness()),
          BinaryOperator.minBy(Comparator.comparing(Shown::crash, Crash.BY_SIZE)));
    } else if (whyNone.isEmpty()) {
      whyNone = Optional.of(answer.session().diagnosis().noneReproduced(answer.trial()));
    }
    if (seen != null || last) {
      Duration time = hangs ? limit : answer.trial().execution().time();
      directory.add(new TriageLog.Run(crash.id(), time.toMillis(), seen));
    }
    sorted += copies.getOrDefault(crash.id(), 1);
    show(answer.session().progress());
  }

  private Predicate<Crash> cutShort(Duration limit) {
    return crash ->
        directory
            .run(crash)
            .filter(
                run ->
                    oracle.timeout() == null && isHang(run) && 2 * run.millis() <= limit.toMillis())
            .isPresent();
  }

  private Stream<TriageLog.Run> runs() {
    return crashes.stream().flatMap(crash -> directory.run(crash).stream());
  }

  private static boolean isHang(TriageLog.Run run) {
    return run.seen() != null && run.seen().fault().equals(Fault.HANG);
  }
}
