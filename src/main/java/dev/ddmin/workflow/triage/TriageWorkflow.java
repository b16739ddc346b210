package dev.ddmin.workflow.triage;

import static java.util.stream.Collectors.toSet;

import dev.ddmin.engine.Outage;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.request.Crash;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Heap;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.session.Witness;
import dev.ddmin.workflow.reduce.ReduceRequest;
import dev.ddmin.workflow.reduce.ReduceResult;
import dev.ddmin.workflow.reduce.ReduceWorkflow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** {@code ddmin triage}. */
public final class TriageWorkflow {
  public static final String NAME = "triage";
  // The checks before and after a reduction, and one run that may gain something.
  private static final int FEWEST_RUNS = 5;
  private static final int MEMBERS_TRIED = 3;

  private final TriageRequest request;
  private final SearchRuntime runtime;
  private final List<Crash> crashes;
  private final TriageDirectory directory;
  private final Sorting sorting;
  private final Faults faults;
  private final List<Group> groups = new ArrayList<>();

  private TriageWorkflow(TriageRequest request, SearchRuntime runtime) throws IOException {
    this.request = request;
    this.runtime = runtime;
    OracleSpec oracle = request.oracle();
    crashes =
        Heap.read(
            request.inputs(),
            request.name(),
            oracle,
            runtime.outputs().paths(),
            runtime.observer()::notice);
    directory = TriageDirectory.open(request, runtime);
    sorting = new Sorting(crashes, oracle, directory, runtime);
    faults = new Faults(oracle);
  }

  public static TriageResult run(TriageRequest request, SearchRuntime runtime) throws IOException {
    return new TriageWorkflow(request, runtime).run();
  }

  private TriageResult run() throws IOException {
    Status status = Status.COMPLETE;
    try {
      sorting.run();
    } catch (Stopped e) {
      status = Status.of(e);
    }
    groups.addAll(sorting.groups());
    for (Group group : groups) {
      directory.restore(group);
    }
    for (Group group : List.copyOf(groups)) {
      if (groups.contains(group)) {
        merge(group);
      }
    }
    try {
      status = status == Status.COMPLETE ? reduceAll() : status;
      if (status == Status.COMPLETE && request.search().wantsWitness()) {
        witnessEarlierResults();
      }
    } catch (Stopped e) {
      status = Status.of(e);
    }
    return result(status);
  }

  private Status reduceAll() throws IOException, Stopped {
    for (Optional<Group> next = next(); next.isPresent(); next = next()) {
      if (runtime.runsLeft() < FEWEST_RUNS || runtime.timeLeft().isNegative()) {
        return Status.BUDGET;
      }
      Status status = reduce(next.get());
      if (status != Status.COMPLETE) {
        return status;
      }
    }
    return Status.COMPLETE;
  }

  private Optional<Group> next() {
    return groups.stream()
        .filter(group -> !group.tried && !group.isReduced())
        .min(Group.COMMONEST_FIRST);
  }

  /** Reduces the smallest member that fails again. */
  private Status reduce(Group group) throws IOException, Stopped {
    group.tried = true;
    // If everything fails alike, the fault is more likely the oracle's than the heap's.
    boolean isAll = group.members.size() == crashes.size();
    for (Crash crash : group.members.stream().limit(MEMBERS_TRIED).toList()) {
      runtime
          .observer()
          .notice(
              "reducing bug %,d of %,d, from %s"
                  .formatted(
                      groups.stream().filter(any -> any.tried || any.isReduced()).count(),
                      groups.size(),
                      crash.path()));
      try {
        return reduce(group, crash, request.allowEmpty() || !isAll || crash.size() == 0);
      } catch (Problem | Outage e) {
        Problem problem = Problem.from(e);
        if (isAll || problem.reason != Reason.NOT_REPRODUCED) {
          throw problem;
        }
        runtime.observer().notice("not reduced, for " + problem.message());
      }
    }
    return Status.COMPLETE;
  }

  private Status reduce(Group group, Crash crash, boolean allowEmpty) throws IOException, Stopped {
    FileInput input = crash.read();
    Fault.Seen sought = directory.seen(crash).orElseThrow();
    OracleSpec oracle =
        sought.fault().equals(Fault.HANG)
            ? faults.oracle().hanging(sorting.limitToReduce())
            : faults.oracle();
    Set<Fault> others =
        groups.stream()
            .filter(other -> !other.equals(group))
            .flatMap(other -> other.faults().stream())
            .collect(toSet());
    Function<Boolean, ReduceRequest> reduction =
        resume ->
            new ReduceRequest(
                new SearchRequest(
                    oracle,
                    Optional.of("-"),
                    resume,
                    true,
                    given -> faults.keeping(given, input, sought, others::contains)),
                input,
                request.strategy(),
                allowEmpty,
                false,
                Optional.empty(),
                Optional.empty());
    boolean resumes =
        request.search().resume() && runtime.hasUnfinished(ReduceWorkflow.NAME, oracle, input);
    ReduceResult result;
    try {
      result = ReduceWorkflow.run(reduction.apply(resumes), runtime);
    } catch (Problem problem) {
      if (problem.reason != Reason.CANNOT_RESUME) {
        throw problem;
      }
      // The journal is of another search of this file.
      result = ReduceWorkflow.run(reduction.apply(false), runtime);
    }
    Example example = example(crash, input.with((Bytes) result.best()), result);
    group.learn(sought.fault(), example.fault());
    group.offer(example);
    merge(group);
    directory.save(group, example);
    runtime.forgetFinished();
    return result.conclusion().status();
  }

  private Example example(Crash crash, FileInput best, ReduceResult result) throws IOException {
    Optional<Witness> witness = result.conclusion().witness();
    Optional<Trial> run = witness.filter(Witness::ofResult).flatMap(Witness::run);
    Fault.Seen seen =
        run.isPresent() ? faults.of(run.get(), best) : directory.seen(crash).orElseThrow();
    return new Example(
        crash,
        best.bytes(),
        seen.fault(),
        result.reduction() == Status.COMPLETE,
        result.minimalBy().stream().map(Unit::toString).toList(),
        witness);
  }

  private void merge(Group group) {
    for (Iterator<Group> all = groups.iterator(); all.hasNext(); ) {
      Group other = all.next();
      if (!other.equals(group) && group.isLike(other)) {
        group.absorb(other);
        all.remove();
      }
    }
  }

  /** A report shows a run of each result, also of those that an earlier command found. */
  private void witnessEarlierResults() throws IOException, Stopped {
    for (Group group : groups) {
      Example best = group.best().orElse(null);
      if (best != null && best.witness().isEmpty()) {
        Crash file = Crash.of(directory.save(group, best), best.crash().name());
        Duration limit =
            best.fault().equals(Fault.HANG) ? sorting.limitToReduce() : sorting.limit();
        new Survey(
                List.of(file),
                faults.oracle().within(limit),
                answer -> answer.seen().ifPresent(seen -> group.offer(best.with(answer.witness()))))
            .run(runtime, progress -> {});
      }
    }
  }

  private TriageResult result(Status status) throws IOException {
    groups.sort(Group.COMMONEST_FIRST);
    List<TriageResult.Bug> bugs = new ArrayList<>();
    for (Group group : groups) {
      if (group.best().isEmpty()) {
        group.offer(sorting.unreduced(group.members.first()));
      }
      Example best = group.best().orElseThrow();
      bugs.add(
          new TriageResult.Bug(
              group.members.stream().map(Crash::path).toList(), directory.save(group, best), best));
    }
    return new TriageResult(
        directory.path(),
        bugs,
        paths(crash -> directory.run(crash).isPresent() && directory.seen(crash).isEmpty()),
        paths(crash -> directory.run(crash).isEmpty()),
        status);
  }

  private List<Path> paths(Predicate<Crash> which) {
    return crashes.stream().filter(which).map(Crash::path).toList();
  }
}
