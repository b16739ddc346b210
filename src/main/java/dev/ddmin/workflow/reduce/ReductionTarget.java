package dev.ddmin.workflow.reduce;

import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What is reduced and where its result goes: all that differs between one file and many.
 *
 * @param <C> the candidates
 */
interface ReductionTarget<C extends Candidate> extends AutoCloseable {
  /** The runs held back from a budget, to check the result. */
  int LAST_CHECKS = 1;

  C original();

  /** What is left when all that may go has gone. */
  C empty();

  SessionSpec<C> spec(SearchRequest request, Settings settings) throws IOException;

  Optional<Sink<C>> sink();

  /**
   * What the search that is being resumed left as its result. Only that is overwritten without a
   * backup.
   */
  Optional<C> earlierBest(Session<C> session) throws IOException;

  /** What the user has made of the result file, if that is not what the search left there. */
  default Optional<C> edited() throws IOException {
    return Optional.empty();
  }

  /** The search goes on from this edit, which so needs no backup. */
  default void adopt(C edit) {}

  /** Call it before the result is first written. */
  void keepOriginal() throws IOException;

  /** Sets the candidate to search from, and starts what can be done while the checks run. */
  void prepare(C from, Strategy strategy, Consumer<String> notices);

  /** A failing candidate without what must go before the search, once the original has failed. */
  default Optional<C> firstCut(Session<C> session, Consumer<String> notices) throws Stopped {
    return Optional.empty();
  }

  /** Searches from what was prepared, to the end. */
  Found<C> reduce(
      Session<C> session, Strategy strategy, Consumer<Event<C>> listener, Consumer<String> notices)
      throws Stopped;

  /** A candidate as the user gets it: bytes, or a tree. */
  Candidate delivered(C candidate);

  /** The input, as the result's size is compared with it. */
  default Candidate measured() {
    return delivered(original());
  }

  /** The command that goes with a result, if that is not the user's own. */
  default Optional<ReduceResult.ShortCommand> command(C result) {
    return Optional.empty();
  }

  /** A candidate as named files. */
  FileTree files(C candidate);

  /** The input's name with a tag. */
  String taggedName(String tag);

  /** Writes a candidate to a path, or the next free one, which it returns. */
  Path save(Candidate other, Path usual, Outputs outputs) throws IOException;

  /** Refuses to resume in place from an input that the unfinished search did not leave. */
  default void requireLeftBy(Session<C> session, C halfReduced, String label) {
    if (!halfReduced.equals(original()) && !session.resumesFrom(halfReduced)) {
      throw session.giveUp(
          Reason.CANNOT_RESUME,
          "cannot resume: no unfinished search left "
              + label
              + " as it is now. Start afresh without --resume.");
    }
  }

  @Override
  default void close() {}
}
