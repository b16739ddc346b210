package dev.ddmin.session;

import dev.ddmin.engine.Stopped;
import java.io.IOException;

/** Takes any goal from its first check to its confirmation. */
public final class SearchLoop {
  /** How a search ended, and the best that it had then, however early that was. */
  public record Ending<R>(Status status, R best) {
    public boolean isComplete() {
      return status == Status.COMPLETE;
    }
  }

  private SearchLoop() {}

  /** It throws {@link Stopped} only from the first checks, when there is no result yet. */
  public static <R> Ending<R> run(Session<?> session, Goal<R> goal) throws IOException, Stopped {
    goal.checkEnds();
    Status status;
    try {
      boolean held;
      do {
        session.beginRound();
        status = search(goal);
        held = goal.confirm(status == Status.COMPLETE);
      } while (status == Status.COMPLETE && retry(session, goal, held));
    } catch (Stopped e) {
      status = Status.of(e);
    }
    return new Ending<>(status, goal.best());
  }

  private static Status search(Goal<?> goal) throws IOException {
    try {
      goal.search();
      return Status.COMPLETE;
    } catch (Stopped e) {
      return Status.of(e);
    }
  }

  /** A stale build looks like a flaky failure, so it is ruled out first. */
  private static boolean retry(Session<?> session, Goal<?> goal, boolean held) throws Stopped {
    if (!held && session.reusesBuilds()) {
      session.distrustBuilds();
      goal.restartInCleanTrees();
      return true;
    }
    return goal.retryAsFlaky(session, held);
  }
}
