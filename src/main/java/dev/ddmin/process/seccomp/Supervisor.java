package dev.ddmin.process.seccomp;

import com.sun.jna.Memory;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A thread that carries a filter and starts commands, which inherit it, and a thread that answers
 * their system calls. A call finds its monitor by the session of the process that makes it.
 */
public final class Supervisor {
  private static final long NOTIF_RECV = 0xc0502100L;
  private static final long NOTIF_SEND = 0xc0182101L;
  private static final long NOTIF_SET_FLAGS = 0x40082104L;
  // Since Linux 6.6: the two sides take turns on one processor, which is quicker.
  private static final int SYNC_WAKE_UP = 1;
  private static final long CONTINUE = 1L << 32;
  private static final long EACCES = 0xffffffffL & -13;
  private static final int NOTIFICATION_SIZE = 80;
  private static final int RESPONSE_SIZE = 24;
  // Before Linux 5.5, a supervisor could not let a call go ahead.
  private static final String OLD_LINUX = "([0-4]\\.|5\\.[0-4](\\D|$)).*";

  // A filter cannot be taken off, so there is one of each kind for the whole process.
  private static final Map<Boolean, Optional<Supervisor>> BY_TRACING = new HashMap<>();

  /**
   * Who hears from a command.
   *
   * @param onSession gets each further session that it starts
   */
  public record Client(Monitor monitor, LongConsumer onSession) {}

  private static final Map<Long, Client> CLIENTS = new ConcurrentHashMap<>();

  private final ExecutorService spawner = Executors.newSingleThreadExecutor(Supervisor::daemon);
  private final long ownSession = Kernel.call(Kernel.GETSID, 0, 0, 0);
  private volatile @Nullable Client starting;

  private Supervisor() {}

  /** Nothing where the kernel cannot do it, or somebody else supervises this process already. */
  public static synchronized Optional<Supervisor> get(boolean traces) {
    boolean possible =
        Platform.isLinux()
            && Set.of("x86-64", "aarch64").contains(Platform.ARCH)
            && !System.getProperty("os.version").matches(OLD_LINUX);
    return BY_TRACING.computeIfAbsent(
        traces, kind -> possible ? new Supervisor().start(kind) : Optional.empty());
  }

  /**
   * Calls {@code posix_spawn} for a process that starts a session of its own, and closes our
   * descriptors before it looks up a path.
   *
   * @param pid is where the call leaves the process's id
   */
  public synchronized int spawn(Supplier<Integer> call, int[] pid, Client client) {
    starting = client;
    try {
      int error = CompletableFuture.supplyAsync(call, spawner).join();
      if (error == 0) {
        CLIENTS.put((long) pid[0], client);
      }
      return error;
    } finally {
      starting = null;
    }
  }

  /** Call it when a session has no process left, for its number will be used again. */
  public static void forget(long session) {
    CLIENTS.remove(session);
  }

  private Optional<Supervisor> start(boolean traces) {
    CompletableFuture<Long> listener = new CompletableFuture<>();
    // It runs first, since even loading a class may be a call that the filter holds up.
    daemon(() -> listen(listener.join())).start();
    spawner.execute(() -> listener.complete(Filter.install(traces)));
    if (listener.join() < 0) {
      spawner.shutdown();
      return Optional.empty();
    }
    return Optional.of(this);
  }

  private void listen(long listener) {
    if (listener < 0) {
      return;
    }
    Kernel.call(Kernel.IOCTL, listener, NOTIF_SET_FLAGS, SYNC_WAKE_UP);
    try (Memory question = new Memory(NOTIFICATION_SIZE);
        Memory answer = new Memory(RESPONSE_SIZE)) {
      while (true) {
        question.clear();
        // It fails if the caller was killed meanwhile, or this thread got a signal.
        if (Kernel.call(Kernel.IOCTL, listener, NOTIF_RECV, Pointer.nativeValue(question)) == 0) {
          long[] fields = {question.getLong(0), 0, isAllowed(question) ? CONTINUE : EACCES};
          answer.write(0, fields, 0, fields.length);
          Kernel.call(Kernel.IOCTL, listener, NOTIF_SEND, Pointer.nativeValue(answer));
        }
      }
    }
  }

  /** Of a struct seccomp_notif. */
  private boolean isAllowed(Memory question) {
    long pid = question.getInt(8);
    long session = Kernel.call(Kernel.GETSID, pid, 0, 0);
    // In this order, a process that is starting is found in one of the two.
    Client unknown = starting;
    Client client = CLIENTS.getOrDefault(session, unknown);
    if (client == null || session == ownSession) {
      return true;
    }
    try {
      Syscall call = Syscall.of(question.getInt(20), question.getInt(16));
      if (call == Syscall.SETSID) {
        CLIENTS.put(pid, client);
        client.onSession.accept(pid);
      }
      return new Notification(call, pid, question.getLongArray(32, 6), client.monitor).isAllowed();
    } catch (AccessDeniedException e) {
      client.monitor.missed();
      return true;
    } catch (IOException badArgumentOrKilled) {
      return true;
    } catch (RuntimeException | OutOfMemoryError e) {
      // Every command would hang if this thread died.
      client.monitor.missed();
      return true;
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "ddmin-seccomp");
    thread.setDaemon(true);
    return thread;
  }
}
