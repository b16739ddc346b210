package dev.ddmin.oracle.remote;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Attempt;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.TrialExecutor;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the oracle on workers. The starting checks are made on one of them. The others join when the
 * search begins, each once it has shown the same.
 *
 * @param <C> the candidates
 */
public final class RemoteExecutor<C extends Candidate> implements TrialExecutor<C>, AutoCloseable {
  // A candidate may be what brings a machine down.
  private static final int LOSSES_OF_ONE_RUN = 3;
  private static final Duration TIME_TO_JOIN = Duration.ofSeconds(3);
  private static final long QUIET_MILLIS = 5000;

  /**
   * What the workers are to do.
   *
   * @param workspaces lay candidates out here, to be packed
   * @param cwdIsOptional whether a machine without the protocol's directory uses the run's instead
   * @param describer puts a run into words
   */
  public record Task<C>(
      Protocol protocol,
      WorkspaceProvider<C> workspaces,
      OracleFiles files,
      boolean cwdIsOptional,
      Function<Trial, String> describer) {}

  private final Task<C> task;
  private final Scratch scratch;
  private final Consumer<String> notices;
  private final Links links;
  private final Pool pool;
  private final Map<String, MachineState> hosts = new ConcurrentHashMap<>();
  private final List<WorkerValidation<C>> validations = new CopyOnWriteArrayList<>();
  private final Queue<WorkerValidation<C>> pending = new ConcurrentLinkedQueue<>();
  private final ReentrantLock starting = new ReentrantLock();
  private final AtomicLong lastLossTold = new AtomicLong();
  private volatile boolean searching;
  private volatile boolean admitted;
  private volatile String latestPlace = "";

  /** Connects to nothing yet. Earlier routes are preferred for the starting checks. */
  public RemoteExecutor(
      List<Route> routes, Task<C> task, Scratch scratch, Runner runner, Consumer<String> notices) {
    this.task = task;
    this.scratch = scratch;
    this.notices = notices;
    links = new Links(runner);
    pool = new Pool(routes, this::open, notices);
  }

  /** Adds to what each machine has to show. Call it before the check that expects the same. */
  public void require(WorkerCheck<C> check) {
    WorkerValidation<C> validation = new WorkerValidation<>(check);
    validations.add(validation);
    pending.add(validation);
  }

  /** The starting checks are over. */
  public void beginSearch() {
    // The user may have allowed what no machine could show.
    validations.removeIf(
        validation -> !pending.contains(validation) && validation.first().isEmpty());
    searching = true;
  }

  /** How many runs there is room for just now. */
  public int capacity() {
    return pool.capacity();
  }

  /** The machine on which the original failed first. */
  public Optional<String> origin() {
    return validations.stream().findFirst().flatMap(WorkerValidation::first);
  }

  /** Hands over the new runs of the original that machines have made to prove themselves. */
  public void report(BiConsumer<C, Trial> listener) {
    validations.forEach(validation -> validation.report(listener));
  }

  /** The machine of the run that ended last. */
  public String latestPlace() {
    return latestPlace;
  }

  /** Repeats a run that is lost. It throws {@link NoWorkers} when there is nowhere to do that. */
  @Override
  public Trial perform(C candidate, Limits limits) throws IOException, InterruptedException {
    start();
    for (WorkerValidation<C> validation : validations) {
      Optional<Trial> made = searching ? Optional.empty() : validation.claim(candidate);
      if (made.isPresent()) {
        return made.get();
      }
    }
    return dispatch(candidate, limits);
  }

  @Override
  public void close() {
    pool.close();
    links.close();
  }

  /** Is done by a run, so that it ends when that is cancelled. */
  private void start() throws IOException, InterruptedException {
    starting.lockInterruptibly();
    try {
      for (WorkerValidation<C> validation = pending.peek();
          validation != null;
          validation = pending.peek()) {
        if (pool.left().size() > 1 || pool.left().stream().anyMatch(any -> any.route.isCluster())) {
          chooseLead(validation);
        }
        pending.remove();
      }
      if (searching) {
        admitted = true;
        pool.admit(TIME_TO_JOIN);
      }
    } finally {
      starting.unlock();
    }
  }

  /**
   * Finds the first machine that shows all so far, whose runs then serve for the check. If there is
   * none, the fault is the oracle's, and the check says so.
   */
  private void chooseLead(WorkerValidation<C> newest) throws IOException, InterruptedException {
    List<Slot> tried = new ArrayList<>();
    for (Worker worker : pool.left()) {
      pool.lead(worker);
      Optional<Slot> slot = Optional.of(pool.take(newest));
      while (slot.isPresent()) {
        if (passes(slot.get(), newest)) {
          pool.lead(slot.get().worker);
          latestPlace = slot.get().place();
          newest.reserve(latestPlace);
          tried.forEach(other -> judge(other, newest));
          return;
        }
        tried.add(slot.get());
        slot = elsewhere(worker, tried.stream().map(Slot::place).toList());
      }
    }
    pool.left().stream().findFirst().ifPresent(pool::lead);
  }

  /** Whether a slot's machine passes a new check, after those before it. The slot is given back. */
  private boolean passes(Slot slot, WorkerValidation<C> newest)
      throws IOException, InterruptedException {
    try {
      if (!admits(slot)) {
        return false;
      }
      examine(slot, newest);
      return newest.disagreement(slot.place()).isEmpty();
    } catch (WorkerLost e) {
      slot.link.close();
      tellOfLoss(slot, e);
      return false;
    } finally {
      pool.giveBack(slot);
    }
  }

  private Optional<Slot> elsewhere(Worker worker, List<String> places)
      throws IOException, InterruptedException {
    try {
      Optional<Link> link = worker.route.openElsewhere(places, links);
      return link.isPresent() ? equip(worker, link.get()) : Optional.empty();
    } catch (WorkerLost e) {
      return Optional.empty();
    }
  }

  private Trial dispatch(C candidate, Limits limits) throws IOException, InterruptedException {
    Map<String, Integer> losses = new HashMap<>();
    Slot.Cargo cargo = pack(candidate);
    try {
      while (true) {
        Slot slot = pool.take(candidate);
        try {
          if (admits(slot)) {
            Trial trial = attempt(slot, candidate, cargo, limits);
            validations.forEach(
                validation -> validation.note(slot.place(), candidate, trial, true));
            latestPlace = slot.place();
            return trial;
          }
        } catch (WorkerLost e) {
          slot.link.close();
          if (losses.merge(slot.place(), 1, Integer::sum) < LOSSES_OF_ONE_RUN) {
            tellOfLoss(slot, e);
          } else {
            reject(slot, "it lost one run again and again: " + e.getMessage());
          }
        } finally {
          pool.giveBack(slot);
        }
      }
    } finally {
      Scratch.remove(cargo.archive());
    }
  }

  private Slot.Cargo pack(C candidate) throws IOException, InterruptedException {
    Path archive = scratch.next();
    try (WorkspaceProvider.Workspace workspace = task.workspaces.lend(candidate, scratch);
        TarWriter tar = new TarWriter(archive, false)) {
      Path directory = workspace.site().directory();
      tar.add(directory, Path.of(""), file -> task.files.supplies(directory, file));
      workspace.markFinished();
      return new Slot.Cargo(candidate, workspace.site(), archive);
    }
  }

  private Trial attempt(Slot slot, C candidate, Slot.Cargo cargo, Limits limits)
      throws IOException, InterruptedException {
    Protocol protocol = slot.hasCwd() ? task.protocol : task.protocol.withoutCwd();
    // The automatic limit may stem from a faster machine's run. The first check is of the original.
    double slowness =
        limits.isAutomatic() && !validations.isEmpty()
            ? validations.get(0).slowness(slot.place())
            : 1;
    try (WorkspaceProvider.Workspace workspace = slot.lend(cargo)) {
      return new Attempt(protocol, limits, slot.machine(slowness), workspace).perform(candidate);
    }
  }

  private Optional<Slot> open(Worker worker) throws IOException, InterruptedException {
    return equip(worker, worker.route.open(links));
  }

  private Optional<Slot> equip(Worker worker, Link link) throws IOException, InterruptedException {
    try {
      Optional<Path> cwd = task.protocol.cwd();
      boolean hasCwd = cwd.isPresent() && link.ask("test", "-d", cwd.get());
      OracleFiles.Depot depot =
          host(worker.route.place(link)).depot(task.files, worker.route, link, links);
      Slot slot = new Slot(worker, link, task.files, depot, hasCwd);
      if (cwd.isPresent() && !hasCwd && !task.cwdIsOptional) {
        reject(slot, "it has no directory " + cwd.get() + " for --cwd");
      }
      return admits(slot) ? Optional.of(slot) : Optional.empty();
    } catch (IOException | InterruptedException e) {
      link.close();
      throw e;
    }
  }

  /** Whether a slot's machine may be used. If not, the slot is closed. */
  private boolean admits(Slot slot) throws IOException, InterruptedException {
    MachineState host = host(slot.place());
    for (WorkerValidation<C> validation : validations) {
      if (!host.rejected && (admitted || validation.first().isPresent())) {
        examine(slot, validation);
        judge(slot, validation);
      }
    }
    if (host.rejected) {
      slot.link.close();
    }
    return !host.rejected;
  }

  /** Runs a check until a slot's machine has passed it, or has had its tries. */
  private void examine(Slot slot, WorkerValidation<C> validation)
      throws IOException, InterruptedException {
    String place = slot.place();
    for (Optional<C> next = validation.next(place);
        next.isPresent();
        next = validation.next(place)) {
      Slot.Cargo cargo = pack(next.get());
      try {
        Trial trial = attempt(slot, next.get(), cargo, validation.check.limits());
        validation.note(place, next.get(), trial, false);
      } finally {
        Scratch.remove(cargo.archive());
      }
    }
  }

  /** Rejects a slot's machine if it has had its tries at a check in vain. */
  private void judge(Slot slot, WorkerValidation<C> validation) {
    String advice =
        validation
            .first()
            .filter(place -> validation.check.fails())
            .map(slot.worker.route::advice)
            .orElse("");
    validation
        .disagreement(slot.place())
        .map(trial -> validation.check.complaint() + ":\n" + task.describer.apply(trial) + advice)
        .ifPresent(complaint -> reject(slot, complaint));
  }

  private synchronized void reject(Slot slot, String why) {
    MachineState host = host(slot.place());
    if (!host.rejected) {
      host.rejected = true;
      pool.reject(slot.worker, slot.place(), why);
    }
  }

  /** A connection takes all its runs with it, and one notice does for them. */
  private void tellOfLoss(Slot slot, WorkerLost loss) {
    long now = System.currentTimeMillis();
    if (now - lastLossTold.getAndSet(now) > QUIET_MILLIS) {
      notices.accept("lost a run on " + slot.place() + ", to be repeated: " + loss.getMessage());
    }
  }

  private MachineState host(String place) {
    return hosts.computeIfAbsent(place, name -> new MachineState());
  }
}
