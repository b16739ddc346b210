package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.session.Session;

/** Runs an isolation, and has a passing and a failing input however early that stops. */
public final class Narrowing {
  private Difference<Bytes> pair;

  public Narrowing(Difference<Bytes> ends) {
    pair = ends;
  }

  public void run(Session<Bytes> session, Search<Bytes, Difference<Bytes>> search, int heldBack)
      throws Stopped {
    session.progress().showDifference(pair);
    pair = session.run(search, heldBack, event -> follow(event, session));
  }

  public Difference<Bytes> pair() {
    return pair;
  }

  private void follow(Event<Bytes> event, Session<Bytes> session) {
    if (event instanceof Event.Answered<Bytes> answer) {
      if (answer.verdict().outcome() == FAIL) {
        pair = new Difference<>(pair.passing(), answer.candidate());
        session.gain(answer.step(), answer.candidate());
      } else if (answer.verdict().outcome() == PASS) {
        pair = new Difference<>(answer.candidate(), pair.failing());
      }
      session.progress().showDifference(pair);
    }
  }
}
