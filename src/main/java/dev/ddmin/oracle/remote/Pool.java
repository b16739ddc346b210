package dev.ddmin.oracle.remote;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Lends slots to runs. Slots are opened in the background and belong to no run until they are
 * ready, so a run that is cancelled wastes neither a login nor a place in a queue.
 */
final class Pool implements AutoCloseable {
  private static final List<Integer> PAUSES_MILLIS = List.of(200, 1000);

  /** Makes a slot ready. There is none if its machine turns out to be of no use. */
  interface Opener {
    Optional<Slot> open(Worker worker) throws IOException, InterruptedException;
  }

  private final List<Worker> workers;
  private final Opener opener;
  private final Consumer<String> notices;
  private final ExecutorService threads = Executors.newCachedThreadPool(Link.THREADS);
  private final Deque<Slot> idle = new ArrayDeque<>();
  // The runs that wait, in their order.
  private final Deque<Object> queue = new ArrayDeque<>();
  private volatile int capacity = 1;
  // Until all are admitted, runs go to this worker, or to the first that is left.
  private Optional<Worker> lead = Optional.empty();
  private boolean admitted;

  Pool(List<Route> routes, Opener opener, Consumer<String> notices) {
    this.workers = routes.stream().map(Worker::new).toList();
    this.opener = opener;
    this.notices = notices;
  }

  /** How many runs there is room for. */
  int capacity() {
    return capacity;
  }

  synchronized List<Worker> left() {
    return workers.stream().filter(worker -> worker.dropped.isEmpty()).toList();
  }

  synchronized void lead(Worker worker) {
    lead = Optional.of(worker);
  }

  /** Brings in every worker, and gives them some time to get ready. */
  synchronized void admit(Duration patience) throws InterruptedException {
    if (!admitted) {
      admitted = true;
      left().stream().filter(worker -> !worker.reached && worker.room() > 0).forEach(this::open);
      changed();
      long deadline = System.nanoTime() + patience.toNanos();
      while (left().stream().anyMatch(worker -> !worker.reached) && System.nanoTime() < deadline) {
        NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    }
  }

  /** Waits for a slot; one that has set this candidate up, if it is free. */
  synchronized Slot take(Object candidate) throws NoWorkers, InterruptedException {
    Object turn = new Object();
    queue.add(turn);
    try {
      while (true) {
        idle.stream().filter(slot -> !slot.isOpen()).toList().forEach(this::lose);
        List<Worker> serving = serving();
        List<Slot> free = idle.stream().filter(slot -> serving.contains(slot.worker)).toList();
        if (!free.isEmpty() && turn.equals(queue.peek())) {
          Slot slot =
              free.stream().filter(any -> any.hasSetUp(candidate)).findFirst().orElse(free.get(0));
          idle.remove(slot);
          return slot;
        }
        // Workers that are slow to answer must not hold up those that have room.
        int coming = serving.stream().mapToInt(any -> any.reached ? any.opening : 0).sum();
        for (int i = free.size() + coming; i < queue.size(); i++) {
          serving.stream()
              .filter(worker -> worker.room() > 0)
              .max(Comparator.comparingDouble(worker -> worker.room() / (double) worker.capacity))
              .ifPresent(this::open);
        }
        wait();
      }
    } finally {
      queue.remove(turn);
      notifyAll();
    }
  }

  /** Takes a slot back, in any state. */
  synchronized void giveBack(Slot slot) {
    if (slot.isOpen() && slot.worker.route.reusesLinks() && slot.worker.dropped.isEmpty()) {
      idle.addFirst(slot);
    } else {
      retire(slot);
    }
    notifyAll();
  }

  /** Says why a machine is of no use, and uses it no more. */
  synchronized void reject(Worker worker, String place, String why) {
    if (worker.route.avoid(place)) {
      notices.accept("dropping node " + place + ": " + why);
    } else {
      drop(worker, why);
    }
  }

  synchronized void drop(Worker worker, String why) {
    if (worker.dropped.isEmpty()) {
      worker.dropped = Optional.of(why);
      idle.stream().filter(slot -> slot.worker.equals(worker)).toList().forEach(this::retire);
      // The last one's reason is in the error.
      if (!left().isEmpty()) {
        notices.accept("dropping worker " + worker.route.name + ": " + why);
      }
      changed();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }

  private List<Worker> serving() throws NoWorkers {
    List<Worker> left = left();
    if (left.isEmpty()) {
      throw new NoWorkers(
          workers.stream()
              .map(worker -> worker.route.name + ": " + worker.dropped.orElseThrow())
              .collect(joining("\n")));
    }
    return admitted ? left : List.of(lead.filter(left::contains).orElse(left.get(0)));
  }

  /** A slot has gone between runs. Only a new one shows whether its worker has too. */
  private void lose(Slot slot) {
    retire(slot);
    if (slot.worker.opening == 0 && slot.worker.room() > 0) {
      open(slot.worker);
    }
  }

  private void retire(Slot slot) {
    idle.remove(slot);
    slot.worker.slots.remove(slot);
    slot.link.close();
  }

  private void open(Worker worker) {
    worker.opening++;
    threads.execute(
        () -> {
          try {
            opened(worker, tryToOpen(worker));
          } catch (IOException | RuntimeException e) {
            failed(worker, e instanceof WorkerLost ? String.valueOf(e.getMessage()) : e.toString());
          } catch (InterruptedException e) {
            // The search is over.
          }
        });
  }

  private Optional<Slot> tryToOpen(Worker worker) throws IOException, InterruptedException {
    for (int pause : PAUSES_MILLIS) {
      try {
        return opener.open(worker);
      } catch (WorkerLost e) {
        if (!isWorthRetrying(worker)) {
          throw e;
        }
        Thread.sleep(pause);
      }
    }
    return opener.open(worker);
  }

  /** One that has never answered is not waited for, unless it is the last. */
  private synchronized boolean isWorthRetrying(Worker worker) {
    return worker.dropped.isEmpty() && (worker.reached || left().size() == 1);
  }

  private synchronized void opened(Worker worker, Optional<Slot> ready) {
    worker.opening--;
    ready.ifPresent(
        slot -> {
          if (!worker.reached) {
            worker.reached = true;
            worker.capacity = worker.route.slots.orElse(slot.link.processors());
          }
          worker.slots.add(slot);
          idle.add(slot);
          if (worker.dropped.isPresent()) {
            retire(slot);
          }
        });
    changed();
  }

  /** A worker that still has slots may only have met a limit on sessions or jobs. */
  private synchronized void failed(Worker worker, String why) {
    worker.opening--;
    if (worker.capacity > 1 && worker.slots.stream().anyMatch(Slot::isOpen)) {
      if (!worker.shrunk) {
        notices.accept("using fewer slots on " + worker.route.name + ": " + why);
      }
      worker.shrunk = true;
      worker.capacity--;
    } else {
      drop(worker, why);
    }
    changed();
  }

  private void changed() {
    capacity = Math.max(1, left().stream().mapToInt(any -> any.reached ? any.capacity : 0).sum());
    notifyAll();
  }
}
