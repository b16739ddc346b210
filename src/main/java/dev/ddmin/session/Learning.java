package dev.ddmin.session;

import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Learner;
import dev.ddmin.request.OracleSpec;
import java.util.Optional;

/** Tells the user what is learned about the failure, and how the result's message differs. */
final class Learning {
  private static final int MOST_REPEATS = 3;

  private final Learner learner;
  private final Protocol protocol;
  private final SearchRuntime runtime;
  private final Observer observer;
  private Optional<String> announced = Optional.empty();

  Learning(Learner learner, Protocol protocol, SearchRuntime runtime) {
    this.learner = learner;
    this.protocol = protocol;
    this.runtime = runtime;
    observer = runtime.observer();
  }

  /** What varies by chance shows when the original runs again. */
  void repeat(Repetition original, OracleSpec oracle) throws Stopped {
    // A search among arguments makes its own repeats, which do for a message.
    int most = oracle.failure().compares() ? MOST_REPEATS : oracle.takesWords() ? 0 : 1;
    learner.enter(Learner.Phase.REPEATS);
    for (int i = 0; i < most && learner.wantsRepeat() && runtime.runsLeft() > 1; i++) {
      original.run();
    }
    learner.enter(Learner.Phase.CHECKS);
  }

  /** With the original's last run. The origin says on which machine that was, if on another. */
  void announce(Trial trial, String origin) {
    learner.warning().ifPresent(text -> runtime.noticeOnce("warning: " + text));
    Optional<String> failure = describe();
    // A later session of the command may start from the result of an earlier one.
    if (failure.isEmpty() || runtime.noticeOnce("the failure to keep: " + failure.get() + origin)) {
      compare("on the original:", trial);
    }
  }

  /** At the end of a search, with the latest check that failed. */
  void conclude(Candidate result, Trial trial) {
    if (!learner.description().equals(announced)) {
      describe()
          .ifPresent(text -> observer.notice("other runs have shown the failure to be: " + text));
    }
    learner.changedMessages(result, trial.execution()).ifPresent(this::showBoth);
    compare("on the result:", trial);
  }

  private void compare(String title, Trial last) {
    protocol
        .testBefore(last)
        .flatMap(test -> learner.comparison(test.execution(), last.execution()))
        .ifPresent(text -> observer.notice(title + text));
  }

  private Optional<String> describe() {
    announced = learner.description();
    observer.reached(new Milestone.Reproduced(announced));
    return announced;
  }

  private void showBoth(Learner.Messages both) {
    observer.reached(new Milestone.MessageChanged(both.original(), both.result()));
    observer.notice(
        "the message has changed; --exact keeps it word for word\n  original: "
            + both.original()
            + "\n  result:   "
            + both.result());
  }
}
