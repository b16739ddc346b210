package dev.ddmin.process;

import dev.ddmin.process.seccomp.Supervisor;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sessions that commands have started for daemons. They may serve later runs, and end with us.
 */
final class Detached {
  private final Watchdog watchdog;
  private final Set<Long> sessions = ConcurrentHashMap.newKeySet();

  Detached(Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  void add(long session) {
    if (sessions.add(session)) {
      watchdog.watch(session);
    }
  }

  /** Call it often, for the number of an empty session may soon be a stranger's. */
  void forgetEmpty() {
    for (long session : List.copyOf(sessions)) {
      if (ProcessTable.matching(pid -> pid == session || Libc.getsid((int) pid) == session)
              .isEmpty()
          && sessions.remove(session)) {
        watchdog.forget(session);
        Supervisor.forget(session);
      }
    }
  }
}
