package dev.ddmin.session;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Learner;
import java.util.Optional;

/** Tells the user what is learned about the failure, and how the result's message differs. */
final class Learning {
  private final Learner learner;
  private final Observer observer;
  private Optional<String> announced = Optional.empty();

  Learning(Learner learner, Observer observer) {
    this.learner = learner;
    this.observer = observer;
  }

  /** After the original's runs. The origin says on which machine they were, if on another. */
  void announce(String origin) {
    learner.warning().ifPresent(text -> observer.notice("warning: " + text));
    tell("the failure to keep: ", origin);
  }

  /** At the end of a search, with the latest check that failed. */
  void conclude(Candidate result, Trial trial) {
    if (!learner.description().equals(announced)) {
      tell("other runs have shown the failure to be: ", "");
    }
    learner.changedMessages(result, trial.execution()).ifPresent(this::showBoth);
  }

  private void tell(String start, String end) {
    announced = learner.description();
    observer.reached(new Milestone.Reproduced(announced));
    announced.ifPresent(text -> observer.notice(start + text + end));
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
