package dev.ddmin.workflow.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.session.Session;
import java.util.function.Function;

/** Runs an isolation, and has a passing and a failing input however early that stops. */
public final class Narrowing {
  private Difference<Bytes> pair;

  public Narrowing(Difference<Bytes> ends) {
    pair = ends;
  }

  public void run(Session<Bytes> session, Search<Bytes, Difference<Bytes>> search, int heldBack)
      throws Stopped {
    run(session, search, heldBack, bytes -> bytes);
  }

  /** For candidates that hold the text which is compared. */
  public <C extends Candidate> void run(
      Session<C> session,
      Search<C, Difference<Bytes>> search,
      int heldBack,
      Function<C, Bytes> text)
      throws Stopped {
    session.progress().showDifference(pair);
    pair = session.run(search, heldBack, event -> follow(event, session, text));
  }

  public Difference<Bytes> pair() {
    return pair;
  }

  private <C extends Candidate> void follow(
      Event<C> event, Session<C> session, Function<C, Bytes> text) {
    if (event instanceof Event.Answered<C> answer) {
      if (answer.verdict().outcome() == FAIL) {
        pair = new Difference<>(pair.passing(), text.apply(answer.candidate()));
        session.gain(answer.step(), answer.candidate());
      } else if (answer.verdict().outcome() == PASS) {
        pair = new Difference<>(text.apply(answer.candidate()), pair.failing());
      }
      session.progress().showDifference(pair);
    }
  }
}
