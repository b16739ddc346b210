package dev.ddmin.workflow.args;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Arguments;
import dev.ddmin.isolate.ArgumentSearch;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.session.Goal;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The smallest sets of arguments that do what all of them do. */
final class ArgsGoal implements Goal<List<Arguments>> {
  private static final int LAST_CHECKS = 1;
  private static final int REPEATS = 7;

  private final Session<Arguments> session;
  private final Arguments given;
  private final ArgsRequest request;
  private final SearchRuntime runtime;
  private final List<Arguments> sets = new ArrayList<>();
  private Outcome effect = FAIL;

  ArgsGoal(
      Session<Arguments> session, Arguments given, ArgsRequest request, SearchRuntime runtime) {
    this.session = session;
    this.given = given;
    this.request = request;
    this.runtime = runtime;
  }

  /** The outcome that the arguments bring about, once the ends are checked. */
  Outcome effect() {
    return effect;
  }

  @Override
  public void checkEnds() throws IOException, Stopped {
    boolean causes = session.reproduce(List.of(given, Arguments.NONE)).equals(given);
    if (!request.search().oracle().flaky()) {
      repeat(causes ? given : Arguments.NONE);
    }
    Outcome other =
        causes ? session.check(Arguments.NONE) : session.outcome(given, Budget.UNLIMITED);
    if (other == FAIL) {
      throw session.giveUp(
          Reason.EMPTY_FAILS,
          "it fails with all the arguments and with none, so they seem to make no difference. A"
              + " script gets them as \"$@\"; a program, for a lone {} or at its end.");
    }
    if (!causes && other != PASS) {
      throw session.giveUp(
          Reason.PASSING_UNRESOLVED,
          "it fails without the arguments, but with them it goes wrong in some other way. Take"
              + " out those that the program rejects.");
    }
    effect = causes ? FAIL : PASS;
    runtime.observer().reached(new Milestone.EffectKnown(effect));
    runtime.statistics().settle();
  }

  @Override
  public void search() throws Stopped {
    ArgumentSearch search = new ArgumentSearch(given, effect);
    sets.clear();
    BitSet rest = new BitSet();
    rest.set(0, given.groups().size());
    do {
      sets.add(given.only(rest::get));
      BitSet found = session.run(search.within(rest), LAST_CHECKS, this::follow);
      sets.set(sets.size() - 1, given.only(found::get));
      rest.andNot(found);
    } while (request.all()
        && !rest.isEmpty()
        && !sets.contains(Arguments.NONE)
        && session.outcome(given.only(rest::get), LAST_CHECKS) == effect);
  }

  @Override
  public boolean confirm(boolean complete) throws Stopped {
    if (!complete) {
      return false;
    }
    session.beginLastChecks();
    for (Arguments set : sets) {
      if ((set.size() == 0 || !session.shows(set, effect)) && !session.isNewlyFlaky()) {
        throw session.giveUp(
            Reason.NOT_REPRODUCED,
            "the arguments found did not do the same when tested again. Does one run leave"
                + " something behind for the next?\n"
                + session.lastRun());
      }
    }
    return !session.isNewlyFlaky();
  }

  @Override
  public List<Arguments> best() {
    return List.copyOf(sets);
  }

  /**
   * Looks for flakiness, which a search this short would seldom meet by itself. A failure that
   * shows so often in a row is unlikely to hide from both the search and its last check.
   */
  private void repeat(Arguments failing) throws Stopped {
    // A budget is for the search first.
    long repeats = Math.min(REPEATS, runtime.resources().budget().runs() / 4);
    for (int i = session.runsOf(failing).orElseThrow().runs(); i <= repeats; i++) {
      if (session.check(failing) != FAIL) {
        return;
      }
    }
  }

  private void follow(Event<Arguments> event) {
    if (event instanceof Event.Answered<Arguments> answer && answer.verdict().outcome() == effect) {
      sets.set(sets.size() - 1, answer.candidate());
      session.gain(answer.step(), answer.candidate());
    }
  }
}
