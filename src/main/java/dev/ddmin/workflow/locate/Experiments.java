package dev.ddmin.workflow.locate;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Text;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.store.CoverageLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Runs variants of a reduced input in a session, unless a stopped command has run them. */
final class Experiments implements AutoCloseable {
  private final Session<Variant> session;
  private final Recorder recorder;
  private final SearchRuntime runtime;
  private Optional<CoverageLog> log = Optional.empty();
  private int asked;

  Experiments(Session<Variant> session, Recorder recorder, SearchRuntime runtime) {
    this.session = session;
    this.recorder = recorder;
    this.runtime = runtime;
  }

  /** The digest stands for the program and its reduced input. */
  void keepLog(LocateRequest request, Digest program) {
    try {
      SearchRequest search = request.search();
      log =
          Optional.of(
              runtime.openCoverageLog(LocateWorkflow.NAME, search, request.input(), program));
      if (log.get().resumed() > 0) {
        runtime
            .observer()
            .notice("resuming after " + Text.count(log.get().resumed(), "run") + " with coverage");
      }
    } catch (IOException e) {
      goOnWithoutLog(e);
    }
  }

  /** How many variants it was asked for, which is the same whether it was resumed or not. */
  int asked() {
    return asked;
  }

  /** The listener gets their runs in their order; if that is stopped, the first ones. */
  void run(String step, List<Variant> variants, BiConsumer<Variant, CoverageLog.Entry> listener)
      throws Stopped {
    asked += variants.size();
    Map<Variant, CoverageLog.Entry> done = new HashMap<>();
    for (Variant variant : variants) {
      log.flatMap(open -> open.earlier(variant.digest()))
          .ifPresent(entry -> done.put(variant, entry));
    }
    List<Variant> open = variants.stream().filter(variant -> !done.containsKey(variant)).toList();
    try {
      session.run(
          from(0, open, step),
          0,
          event -> {
            if (event instanceof Event.Answered<Variant> answer
                && open.contains(answer.candidate())) {
              done.put(answer.candidate(), record(answer.candidate(), answer.verdict().outcome()));
            }
          });
    } finally {
      for (Variant variant : variants) {
        Optional.ofNullable(done.get(variant)).ifPresent(entry -> listener.accept(variant, entry));
      }
    }
  }

  /** The outcome of each. */
  List<Outcome> outcomes(String step, List<Variant> variants) throws Stopped {
    List<Outcome> outcomes = new ArrayList<>();
    run(step, variants, (variant, entry) -> outcomes.add(entry.outcome()));
    return outcomes;
  }

  /** There is nothing left to resume. */
  void finish() {
    log.ifPresent(CoverageLog::discard);
  }

  @Override
  public void close() {
    log.ifPresent(CoverageLog::close);
  }

  private static Search<Variant, Integer> from(int next, List<Variant> variants, String step) {
    return next == variants.size()
        ? new Search.Done<>(next)
        : new Search.Ask<>(variants.get(next), step, 1, outcome -> from(next + 1, variants, step));
  }

  private CoverageLog.Entry record(Variant variant, Outcome outcome) {
    CoverageLog.Entry entry = new CoverageLog.Entry(outcome, recorder.countsOf(variant, outcome));
    try {
      if (log.isPresent()) {
        log.get().add(variant.digest(), entry);
      }
    } catch (IOException e) {
      goOnWithoutLog(e);
    }
    return entry;
  }

  private void goOnWithoutLog(IOException e) {
    runtime
        .observer()
        .notice("going on without a log of coverage for --resume: " + Problem.describe(e));
    close();
    log = Optional.empty();
  }
}
