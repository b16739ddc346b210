package dev.ddmin.oracle.remote;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Attempt;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.Venue;
import dev.ddmin.oracle.layout.Layout;
import dev.ddmin.oracle.layout.Scratch;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Runs the oracle on workers. The starting checks are made on one of them. The others join when the
 * search begins, each once it has shown the same.
 *
 * @param <C> the candidates
 */
public final class Crew<C extends Candidate> implements Venue<C>, AutoCloseable {
  // A candidate may be what brings a machine down.
  private static final int LOSSES_OF_ONE_RUN = 3;
  private static final Duration TIME_TO_JOIN = Duration.ofSeconds(3);
  private static final long QUIET_MILLIS = 5000;

  /**
   * What the workers are to do.
   *
   * @param layout lays candidates out here, to be packed
   * @param cwdIsOptional whether a machine without the protocol's directory uses the run's instead
   * @param describer puts a run into words
   */
  public record Task<C>(
      Protocol protocol,
      Layout<C> layout,
      Kit kit,
      boolean cwdIsOptional,
      Function<Trial, String> describer) {}

  private final Task<C> task;
  private final Scratch scratch;
  private final Consumer<String> notices;
  private final Links links;
  private final Pool pool;
  private final Map<String, Host> hosts = new ConcurrentHashMap<>();
  private final List<Proof<C>> proofs = new CopyOnWriteArrayList<>();
  private final Queue<Proof<C>> unheard = new ConcurrentLinkedQueue<>();
  private final ReentrantLock starting = new ReentrantLock();
  private final AtomicLong lastLossTold = new AtomicLong();
  private volatile boolean searching;
  private volatile boolean admitted;
  private volatile String latestPlace = "";

  /** Connects to nothing yet. Earlier routes are preferred for the starting checks. */
  public Crew(
      List<Route> routes, Task<C> task, Scratch scratch, Runner runner, Consumer<String> notices) {
    this.task = task;
    this.scratch = scratch;
    this.notices = notices;
    links = new Links(runner);
    pool = new Pool(routes, this::open, notices);
  }

  /** Adds to what each machine has to show. Call it before the check that expects the same. */
  public void require(Proof<C> proof) {
    proofs.add(proof);
    unheard.add(proof);
  }

  /** The starting checks are over. */
  public void beginSearch() {
    // The user may have allowed what no machine could show.
    proofs.removeIf(
        proof ->
            !unheard.contains(proof)
                && hosts.values().stream().noneMatch(host -> host.shown.contains(proof)));
    searching = true;
  }

  /** How many runs there is room for just now. */
  public int capacity() {
    return pool.capacity();
  }

  /** The machine of the run that ended last. */
  public String latestPlace() {
    return latestPlace;
  }

  /** Repeats a run that is lost. It throws {@link NoWorkers} when there is nowhere to do that. */
  @Override
  public Trial perform(C candidate, Limits limits) throws IOException, InterruptedException {
    start();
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
      for (Proof<C> proof = unheard.peek(); proof != null; proof = unheard.peek()) {
        if (pool.left().size() > 1) {
          audition(proof);
        }
        unheard.remove();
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
   * Finds the first worker that shows all so far, and drops those before it. If there is none, the
   * fault is the oracle's, and the check that follows says so.
   */
  private void audition(Proof<C> newest) throws IOException, InterruptedException {
    Map<Worker, String> dissent = new LinkedHashMap<>();
    List<Proof<C>> asked = List.copyOf(proofs).subList(0, proofs.indexOf(newest) + 1);
    for (Worker worker : pool.left()) {
      pool.lead(worker);
      Slot slot = pool.take(newest);
      try {
        Optional<String> complaint =
            slot.worker.equals(worker) ? examine(slot, asked) : Optional.of("");
        if (complaint.isEmpty()) {
          dissent.forEach(pool::drop);
          return;
        }
        dissent.put(worker, complaint.get());
      } catch (Lost e) {
        pool.drop(worker, String.valueOf(e.getMessage()));
      } finally {
        pool.giveBack(slot);
      }
    }
    pool.left().stream().findFirst().ifPresent(pool::lead);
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
            latestPlace = slot.place();
            return trial;
          }
        } catch (Lost e) {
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
    try (Layout.Loan loan = task.layout.lend(candidate, scratch);
        Parcel parcel = new Parcel(archive, false)) {
      Path directory = loan.site().directory();
      parcel.add(directory, Path.of(""), file -> task.kit.supplies(directory, file));
      loan.markFinished();
      return new Slot.Cargo(candidate, loan.site(), archive);
    }
  }

  private Trial attempt(Slot slot, C candidate, Slot.Cargo cargo, Limits limits)
      throws IOException, InterruptedException {
    Protocol protocol = slot.hasCwd() ? task.protocol : task.protocol.withoutCwd();
    try (Layout.Loan loan = slot.lend(cargo)) {
      Trial trial = new Attempt(protocol, limits, slot.machine(), loan).perform(candidate);
      proofs.stream()
          .filter(proof -> proof.isShownBy(candidate, trial.outcome()))
          .forEach(host(slot.place()).shown::add);
      return trial;
    }
  }

  private Optional<Slot> open(Worker worker) throws IOException, InterruptedException {
    Link link = worker.route.open(links);
    try {
      Optional<Path> cwd = task.protocol.cwd();
      boolean hasCwd = cwd.isPresent() && link.ask("test", "-d", cwd.get());
      Kit.Depot depot = host(worker.route.place(link)).depot(task.kit, worker.route, link, links);
      Slot slot = new Slot(worker, link, task.kit, depot, hasCwd);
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
    Host host = host(slot.place());
    if (admitted && !host.rejected) {
      examine(slot, proofs).ifPresent(complaint -> reject(slot, complaint));
    }
    if (host.rejected) {
      slot.link.close();
    }
    return !host.rejected;
  }

  /** Runs the proofs that a slot's machine has yet to show, and complains of one that it cannot. */
  private Optional<String> examine(Slot slot, List<Proof<C>> asked)
      throws IOException, InterruptedException {
    Host host = host(slot.place());
    for (Proof<C> proof : asked) {
      int count = proof.candidates().size();
      for (int i = 0; !host.shown.contains(proof); i++) {
        C candidate = proof.candidates().get(i % count);
        Slot.Cargo cargo = pack(candidate);
        try {
          Trial trial = attempt(slot, candidate, cargo, proof.limits());
          if (i + 1 == proof.tries() * count && !host.shown.contains(proof)) {
            return Optional.of(proof.complaint() + ":\n" + task.describer.apply(trial));
          }
        } finally {
          Scratch.remove(cargo.archive());
        }
      }
    }
    return Optional.empty();
  }

  private synchronized void reject(Slot slot, String why) {
    Host host = host(slot.place());
    if (!host.rejected) {
      host.rejected = true;
      pool.reject(slot.worker, slot.place(), why);
    }
  }

  /** A connection takes all its runs with it, and one notice does for them. */
  private void tellOfLoss(Slot slot, Lost loss) {
    long now = System.currentTimeMillis();
    if (now - lastLossTold.getAndSet(now) > QUIET_MILLIS) {
      notices.accept("lost a run on " + slot.place() + ", to be repeated: " + loss.getMessage());
    }
  }

  private Host host(String place) {
    return hosts.computeIfAbsent(place, name -> new Host());
  }
}
