package dev.ddmin.cli;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.Search;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.pass.Isolation;
import dev.ddmin.pass.Reduced;
import dev.ddmin.pass.Reduction;
import dev.ddmin.pass.Strategy;
import dev.ddmin.report.BestSoFar;
import dev.ddmin.report.Console;
import dev.ddmin.report.Diff;
import dev.ddmin.report.OutputFile;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ddmin reduce}, which is also what plain {@code ddmin} does. */
@Command(
    name = "ddmin",
    customSynopsis = {
      "ddmin [OPTION...] INPUT -- PROGRAM [ARG...]",
      "       ddmin [OPTION...] --oracle TEST INPUT",
      "       ddmin isolate --help",
      "       ddmin bisect --help"
    },
    description = {
      "",
      "Shrinks a failing input to the few bytes that matter. For bug.c it writes bug.min.c.",
      "",
      "  ddmin bug.c -- gcc -O2 -c bug.c     keeps the failure that the original shows",
      "  ddmin --oracle ./test.sh bug.c      test.sh exits 0 while the bug is there",
      ""
    })
final class ReduceCommand extends SearchCommand {
  private static final int LAST_CHECKS = 1;
  private static final String ALLOW_EMPTY = " If the empty input really fails, add --allow-empty.";

  @Mixin private final StrategyOptions strategyOptions = new StrategyOptions();

  @Option(names = "--allow-empty", description = "Accept that the empty input fails.")
  private boolean allowEmpty;

  @Option(names = "--in-place", description = "Reduce the input itself; keep it as INPUT.orig.")
  private boolean inPlace;

  @Option(
      names = "--diff",
      paramLabel = "FILE",
      description = "Also write the difference that makes the result fail.")
  private @Nullable String diff;

  @Option(
      names = "--save-others",
      paramLabel = "DIR",
      description = "Keep the smallest input of each other crash met on the way.")
  private @Nullable Path saveOthers;

  /** How a search ended, and the units by which its result is minimal. */
  private record End(Status status, List<Unit> minimalBy) {}

  @Override
  String name() {
    return "reduce";
  }

  @Override
  void validate() {
    if (inPlace && output != null) {
      throw Problem.usage("--in-place and -o both say where the result goes; drop one");
    }
    if (STANDARD_STREAM.equals(diff)) {
      throw Problem.usage("--diff takes a file; 'ddmin isolate' prints a difference");
    }
    if (saveOthers != null && !oracle.learnsFailure()) {
      throw Problem.usage(
          "--save-others needs a learned failure: ddmin --save-others DIR bug.c -- gcc -c bug.c");
    }
  }

  @Override
  Stream<String> otherInputs() {
    return Stream.empty();
  }

  @Override
  Status execute(Context context) throws IOException, Stopped {
    Source given = source(context);
    Destination destination =
        inPlace
            ? Destination.inPlace(given, search.resume, context)
            : Destination.of(given, Optional.ofNullable(output), context.outputs());
    OutputFile diffFile = diff == null ? null : context.outputs().chosen(diff);
    if (saveOthers != null) {
      context.outputs().directory(saveOthers, search.resume);
    }
    Source input = destination.original();
    Strategy strategy = strategyOptions.strategy();
    context.summary().put("originalBytes", input.bytes().length());
    try (Session<Bytes> session = Session.of(this, input, strategy.toString(), context)) {
      Optional<Bytes> earlier = destination.earlierBest(session);
      session.reproduce();
      BestSoFar best = new BestSoFar(input.bytes(), destination.file());
      End end = reduce(session, destination, strategy, best, context.console());
      if (end.status != Status.COMPLETE) {
        // A resumed search may be stopped before it has caught up with itself.
        earlier.filter(bytes -> bytes.length() < best.get().length()).ifPresent(best::advance);
      }
      context.statistics().settle();
      if (!best.get().equals(input.bytes())) {
        end = confirm(session, best, end, context);
      }
      destination.keepOriginal();
      best.save();
      print(best.get(), context.console());
      Status status = end.status;
      if (diffFile != null) {
        Status isolated = writeDiff(session, input.with(best.get()), diffFile, context);
        status = status == Status.COMPLETE ? isolated : status;
      }
      OtherCrashes.report(session.otherCrashes(), Optional.ofNullable(saveOthers), input, context);
      session.finish(status == Status.COMPLETE);
      context.summary().put("resultBytes", best.get().length());
      String sizes =
          Text.count(input.bytes().length(), "byte")
              + " -> "
              + Text.count(best.get().length(), "byte");
      Closing.announce(sizes, destination.file(), end.minimalBy, status, context);
      return status;
    }
  }

  private End reduce(
      Session<Bytes> session,
      Destination destination,
      Strategy strategy,
      BestSoFar best,
      Console console)
      throws IOException {
    Source input = destination.original();
    try {
      if (session.outcome(Bytes.EMPTY, LAST_CHECKS) == FAIL) {
        if (!allowEmpty) {
          String why =
              input.bytes().isEmpty()
                  ? "the input is empty, so there is nothing to reduce."
                  : session.diagnosis().emptyFails();
          throw session.giveUp(Reason.EMPTY_FAILS, why + ALLOW_EMPTY);
        }
        best.advance(Bytes.EMPTY);
        return new End(
            Status.COMPLETE, strategy.by().isEmpty() ? Isolation.DEFAULT_UNITS : strategy.by());
      }
      destination.keepOriginal();
      try (Reduction reduction =
          new Reduction(input.name(), input.bytes(), strategy, console::notice)) {
        Reduced reduced = session.run(reduction.search(), LAST_CHECKS, best);
        best.advance(reduced.bytes());
        return new End(Status.COMPLETE, reduced.minimalBy());
      }
    } catch (Stopped e) {
      return new End(Status.of(e), List.of());
    }
  }

  /** Tests the result afresh, and falls back on earlier ones until one fails. */
  private static End confirm(Session<Bytes> session, BestSoFar best, End end, Context context) {
    session.beginLastChecks();
    try {
      if (session.shows(best.get(), FAIL)) {
        return end;
      }
      context
          .console()
          .error(
              "the result no longer fails when tested again: the oracle is flaky, or was only slow."
                  + " Going back to the last one that does.");
      while (best.retreat()) {
        if (session.shows(best.get(), FAIL)) {
          return new End(end.status, List.of());
        }
      }
    } catch (Stopped e) {
      return new End(Status.of(e), List.of());
    }
    best.save();
    throw session.giveUp(
        Reason.NOT_REPRODUCED, "not even the original fails any more:\n" + session.lastRun());
  }

  private Status writeDiff(Session<Bytes> session, Source result, OutputFile file, Context context)
      throws IOException {
    Difference<Bytes> ends = new Difference<>(Bytes.EMPTY, result.bytes());
    Search<Bytes, Difference<Bytes>> isolation =
        Isolation.search(ends, strategyOptions.strategy().by());
    if (session.known(Bytes.EMPTY).equals(Optional.of(Outcome.UNRESOLVED))) {
      context
          .console()
          .notice(
              "the empty input does not pass, so the diff may start from one that only fails"
                  + " otherwise");
      isolation = twoValued(isolation);
    }
    Narrowing narrowing = new Narrowing(ends);
    Status status = narrowing.run(session, isolation.asking("isolate", bytes -> bytes), 0);
    file.write(
        Diff.unified(narrowing.pair(), result.taggedName("pass"), result.taggedName("fail")));
    narrowing.show(context.console());
    return status;
  }

  /** The search with all that does not fail taken for a pass. */
  private static <R> Search<Bytes, R> twoValued(Search<Bytes, R> search) {
    return search instanceof Search.Ask<Bytes, R> ask
        ? new Search.Ask<>(
            ask.candidate(),
            ask.step(),
            ask.failChance(),
            outcome -> twoValued(ask.next().apply(outcome == FAIL ? FAIL : PASS)))
        : search;
  }
}
