package dev.ddmin.cli.reduce;

import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import dev.ddmin.output.BestSoFar;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.report.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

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

  Session<C> open(SearchCommand command, Settings settings, Context context) throws IOException;

  Optional<Sink<C>> sink();

  /**
   * What the search that is being resumed left as its result. Only that is overwritten without a
   * backup.
   */
  Optional<C> earlierBest(Session<C> session) throws IOException;

  /** Call it before the result is first written. */
  void keepOriginal() throws IOException;

  /** Sets the candidate to search from, and starts what can be done while the checks run. */
  void prepare(C from, Strategy strategy, Console console);

  /** Takes the best to the end of the search, and returns the units in which it is minimal. */
  List<Unit> reduce(Session<C> session, Strategy strategy, BestSoFar<C> best, Console console)
      throws Stopped;

  /** A candidate as named files. */
  FileTree files(C candidate);

  /** What standard output gets. */
  Bytes printed(C result);

  /** Says how much was gained, for people; and for scripts, what the sizes in bytes do not. */
  String gain(C result, Context context);

  /** Writes a candidate into a directory, named as the input with a tag, and returns its path. */
  Path save(Candidate other, Path directory, String tag) throws IOException;

  @Override
  default void close() {}
}
