package dev.ddmin.cli.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.output.Diff;
import dev.ddmin.process.Terminal;
import dev.ddmin.report.Console;
import dev.ddmin.report.Progress;
import dev.ddmin.report.Summary.Status;

/** Runs an isolation, and has a passing and a failing input however early that stops. */
public final class Narrowing {
  private Difference<Bytes> pair;

  public Narrowing(Difference<Bytes> ends) {
    pair = ends;
  }

  public Status run(Session<Bytes> session, Search<Bytes, Difference<Bytes>> search, int heldBack) {
    session.progress().showDifference(pair);
    try {
      pair = session.run(search, heldBack, event -> follow(event, session.progress()));
      return Status.COMPLETE;
    } catch (Stopped e) {
      return Status.of(e);
    }
  }

  public Difference<Bytes> pair() {
    return pair;
  }

  /** Shows a person the differing characters in their context. */
  public void show(Console console) {
    if (Terminal.isStandardError() || Terminal.isStandardOutput()) {
      Diff.marked(pair).forEach(line -> console.notice("what makes it fail: " + line));
    }
  }

  private void follow(Event<Bytes> event, Progress progress) {
    if (event instanceof Event.Answered<Bytes> answer) {
      if (answer.verdict().outcome() == FAIL) {
        pair = new Difference<>(pair.passing(), answer.candidate());
        progress.gain(answer.step(), answer.candidate());
      } else if (answer.verdict().outcome() == PASS) {
        pair = new Difference<>(answer.candidate(), pair.failing());
      }
      progress.showDifference(pair);
    }
  }
}
