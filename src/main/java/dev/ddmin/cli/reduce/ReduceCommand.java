package dev.ddmin.cli.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.cli.file.TreeInput;
import dev.ddmin.cli.option.StrategyOptions;
import dev.ddmin.cli.session.Closing;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Difference;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Size;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.output.BestSoFar;
import dev.ddmin.process.Terminal;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.report.Console;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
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
      "ddmin [OPTION...] INPUT... -- PROGRAM [ARG...]",
      "       ddmin [OPTION...] --oracle TEST INPUT..."
    },
    description =
        "Shrinks a failing input to the few bytes that matter. For bug.c it writes bug.min.c, for a"
            + " directory dir.min.")
public final class ReduceCommand extends SearchCommand {
  private static final String ALLOW_EMPTY = " If the empty input really fails, add --allow-empty.";
  // The step that is credited with what the result file had gained.
  private static final String RESUME = "resume";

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

  /** What is done with a result while its session is still open. */
  private interface Sequel<C extends Candidate> {
    Status run(Session<C> session, C result) throws IOException;
  }

  /** How a search ended, and the units by which its result is minimal. */
  private record End(Status status, List<Unit> minimalBy) {}

  @Override
  public String name() {
    return "reduce";
  }

  @Override
  protected void validate() {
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
  protected Stream<String> otherInputs() {
    return Stream.empty();
  }

  @Override
  protected void validateInputs() {
    if (inputs.isEmpty()) {
      super.validateInputs();
    } else if (TreeInput.isTree(inputs)) {
      if (inputs.contains(STANDARD_STREAM) || STANDARD_STREAM.equals(output) || name != null) {
        throw Problem.usage("-, -o - and --name are for one file; the result here is a directory");
      }
      if (diff != null) {
        throw Problem.usage("--diff is for one file; for directories, see 'ddmin isolate --help'");
      }
    }
  }

  @Override
  protected Status execute(Context context) throws IOException, Stopped {
    if (TreeInput.isTree(inputs)) {
      TreeTarget tree =
          inPlace
              ? TreeTarget.inPlace(inputs, this, context)
              : TreeTarget.of(TreeInput.read(inputs, context.console()), this, context.outputs());
      return execute(tree, (session, result) -> Status.COMPLETE, context);
    }
    FileTarget file =
        inPlace
            ? FileTarget.inPlace(source(context), search.resume, context)
            : FileTarget.of(source(context), Optional.ofNullable(output), context.outputs());
    if (diff == null) {
      return execute(file, (session, result) -> Status.COMPLETE, context);
    }
    ResultDiff contrast =
        new ResultDiff(
            context.outputs().chosen(diff), strategyOptions.strategy().by(), context.console());
    return execute(
        file, (session, result) -> contrast.deliver(session, file.source().with(result)), context);
  }

  private <C extends Candidate> Status execute(
      ReductionTarget<C> subject, Sequel<C> sequel, Context context) throws IOException, Stopped {
    if (saveOthers != null) {
      context.outputs().directory(saveOthers, search.resume);
    }
    Strategy strategy = strategyOptions.strategy();
    context.summary().put("originalBytes", subject.original().size());
    try (subject;
        Session<C> session = subject.open(this, strategyOptions.settings(), context)) {
      Optional<C> earlier = subject.earlierBest(session);
      C start = earlier.filter(any -> session.isMigrated()).orElse(subject.original());
      subject.prepare(start, strategy, context.console());
      session.reproduce();
      BestSoFar<C> best =
          new BestSoFar<>(subject.original(), subject.sink(), session.progress()::gain);
      best.offer(RESUME, start);
      End end;
      do {
        session.beginRound();
        end = reduce(session, subject, strategy, best, context.console());
        if (end.status != Status.COMPLETE) {
          // A resumed search may be stopped before it has caught up with itself.
          earlier
              .filter(old -> Size.isSmaller(old, best.get()))
              .ifPresent(old -> best.offer(RESUME, old));
        }
        if (!best.get().equals(subject.original())) {
          end = confirm(session, best, end, context);
        }
      } while (end.status == Status.COMPLETE && session.isNewlyFlaky());
      context.statistics().settle();
      subject.keepOriginal();
      best.save();
      // After Ctrl-C, a preview of what is still large would only scroll the closing words away.
      if (end.status != Status.INTERRUPTED
          || subject.sink().isEmpty()
          || !Terminal.isStandardOutput()) {
        print(subject.printed(best.get()), context.console());
      }
      if (context.dossier().isPresent()) {
        report(session, subject, best, context.dossier().get());
      }
      Status after = sequel.run(session, best.get());
      Status status = end.status == Status.COMPLETE ? after : end.status;
      OtherCrashes.report(
          session.otherCrashes(), Optional.ofNullable(saveOthers), subject, context);
      session.finish(status == Status.COMPLETE);
      context.summary().put("resultBytes", best.get().size());
      String caveat = strategy.keepsSomething() ? ", but for what is kept" : "";
      Closing.announce(
          subject.gain(best.get(), context),
          subject.sink(),
          end.minimalBy,
          caveat,
          status,
          context);
      return status;
    }
  }

  private static <C extends Candidate> void report(
      Session<C> session, ReductionTarget<C> subject, BestSoFar<C> best, BugReportModel dossier)
      throws IOException {
    dossier.title("A reduced test case");
    dossier.reduction(best.trail().stream().map(subject::files).toList());
    best.nearMiss()
        .ifPresent(
            miss ->
                dossier.nearMiss(
                    new Difference<>(subject.files(miss.passing()), subject.files(miss.failing())),
                    miss.failing().equals(best.get())));
    session.attest(best.get(), dossier);
  }

  private <C extends Candidate> End reduce(
      Session<C> session,
      ReductionTarget<C> subject,
      Strategy strategy,
      BestSoFar<C> best,
      Console console)
      throws IOException {
    try {
      if (emptyFails(session, subject)) {
        best.conclude(subject.empty());
        return new End(Status.COMPLETE, strategy.units());
      }
      subject.keepOriginal();
      List<Unit> minimalBy = subject.reduce(session, strategy, best, console);
      // A flaky oracle may have let the empty input pass at first.
      if (best.get().equals(subject.empty())) {
        emptyFails(session, subject);
      }
      return new End(Status.COMPLETE, minimalBy);
    } catch (Stopped e) {
      return new End(Status.of(e), List.of());
    }
  }

  /** Unless the user allows it, that is taken for a mistake. */
  private <C extends Candidate> boolean emptyFails(Session<C> session, ReductionTarget<C> subject)
      throws IOException, Stopped {
    boolean fails = session.outcome(subject.empty(), ReductionTarget.LAST_CHECKS) == FAIL;
    if (fails && !allowEmpty) {
      String why =
          subject.original().equals(subject.empty())
              ? "the input is empty, so there is nothing to reduce."
              : session.diagnosis().emptyFails();
      throw session.giveUp(Reason.EMPTY_FAILS, why + ALLOW_EMPTY);
    }
    return fails;
  }

  /** Tests the result afresh, and falls back on earlier ones until one fails. */
  private static <C extends Candidate> End confirm(
      Session<C> session, BestSoFar<C> best, End end, Context context) {
    session.beginLastChecks();
    try {
      if (session.shows(best.get(), FAIL)
          || (end.status == Status.COMPLETE && session.isNewlyFlaky())) {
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
}
