package dev.ddmin.workflow.triage;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.request.Crash;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Diagnosis;
import dev.ddmin.session.Progress;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Witness;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;

/** One session that runs each of some crashes once, and hands over what they did. */
final class Survey {
  private static final String STEP = "sort";

  /**
   * What one crash did.
   *
   * @param seen absent if it did not fail
   */
  record Answer(Crash crash, Optional<Fault.Seen> seen, Trial trial, Session<Crash> session) {
    Witness witness() {
      Diagnosis diagnosis = session.diagnosis();
      return new Witness(
          diagnosis.options(), diagnosis.protocol(), Optional.empty(), Optional.of(trial), true);
    }
  }

  private record Run(Optional<Fault.Seen> seen, Trial trial) {}

  private final List<Crash> crashes;
  private final Faults faults;
  private final IOConsumer<Answer> listener;
  // Runs that have ended before their turn.
  private final Map<Crash, Run> waiting = new ConcurrentHashMap<>();

  /** No two of the crashes are copies. The listener is called from one thread at a time. */
  Survey(List<Crash> crashes, OracleSpec oracle, IOConsumer<Answer> listener) {
    this.crashes = crashes;
    this.listener = listener;
    faults = new Faults(oracle);
  }

  /** The consumer gets the session's display before the first run. */
  void run(SearchRuntime runtime, Consumer<Progress> onStart) throws IOException, Stopped {
    try (Session<Crash> session = new Session<>(spec(), runtime)) {
      onStart.accept(session.progress());
      try {
        // It runs alone, since it finds the files that all runs get from beside the user.
        session.beginSurvey();
        deliver(crashes.get(0), session);
        session.run(
            from(1),
            0,
            event -> {
              if (event instanceof Event.Answered<Crash> answered) {
                Uncheck.run(() -> deliver(answered.candidate(), session));
              }
            });
      } catch (Stopped e) {
        for (Crash early : List.copyOf(waiting.keySet())) {
          if (session.known(early).isPresent()) {
            deliver(early, session);
          }
        }
        throw e;
      }
    }
  }

  private Search<Crash, Integer> from(int next) {
    return next == crashes.size()
        ? new Search.Done<>(next)
        : new Search.Ask<>(crashes.get(next), STEP, 1, outcome -> from(next + 1));
  }

  private SessionSpec<Crash> spec() throws IOException {
    OracleSpec oracle = faults.oracle();
    FileInput first = crashes.get(0).read();
    Contents<Crash> contents =
        (crash, directory, temp) -> {
          FileInput file = crash.read();
          return file.contents().write(file.bytes(), directory, temp);
        };
    return new SessionSpec<>(
        TriageWorkflow.NAME,
        new SearchRequest(oracle, Optional.empty(), false, false, Faults::orAtLimit),
        first,
        crashes.get(0),
        oracle.workspaces(first, contents),
        Settings.NONE,
        Crash::digest,
        Optional.of((crash, trial) -> Uncheck.run(() -> read(crash, trial))));
  }

  private void read(Crash crash, Trial trial) throws IOException {
    Optional<Fault.Seen> seen =
        trial.outcome() == Outcome.FAIL
            ? Optional.of(faults.of(trial, crash.read()))
            : Optional.empty();
    waiting.put(crash, new Run(seen, trial));
  }

  private void deliver(Crash crash, Session<Crash> session) throws IOException {
    Run run = Objects.requireNonNull(waiting.remove(crash));
    listener.accept(new Answer(crash, run.seen, run.trial, session));
  }
}
