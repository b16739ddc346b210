package dev.ddmin.cli.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.file.Revisions;
import dev.ddmin.cli.file.TreeInput;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Closing;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.Isolation;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.output.Diff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ddmin isolate}. */
@Command(
    name = "ddmin isolate",
    customSynopsis = {
      "ddmin isolate [OPTION...] [--passing INPUT] INPUT -- PROGRAM [ARG...]",
      "       ddmin isolate [OPTION...] --good REV --bad REV -- PROGRAM [ARG...]",
      "       either with --oracle TEST in place of the program"
    },
    description =
        "Finds the smallest difference between an input that passes and one that fails. For bug.c"
            + " it writes bug.pass.c, bug.fail.c and bug.diff. For directories or git revisions it"
            + " prints the smallest patch that makes the passing side fail.")
public final class IsolateCommand extends SearchCommand {
  private static final int LAST_CHECKS = 2;

  @Option(
      names = "--passing",
      paramLabel = "INPUT",
      description = "An input that passes. Default: the empty input.")
  private @Nullable String passing;

  @Option(names = "--good", paramLabel = "REV", description = "A git revision that passes.")
  private @Nullable String good;

  @Option(names = "--bad", paramLabel = "REV", description = "A git revision that fails.")
  private @Nullable String bad;

  @Option(
      names = "--by",
      paramLabel = "UNIT",
      split = ",",
      description = "Narrow by these units, in this order: line, token, char, byte.")
  private List<Unit> by = new ArrayList<>();

  @Override
  public String name() {
    return "isolate";
  }

  @Override
  protected void validateInputs() {
    if (good == null && bad == null) {
      super.validateInputs();
    } else if (good == null || bad == null || passing != null || !inputs.isEmpty()) {
      throw Problem.usage(
          "give both revisions and no input, as in: ddmin isolate --good v1.0 --bad HEAD -- make"
              + " test");
    }
  }

  @Override
  protected void validate() {
    if (name != null && good != null) {
      throw Problem.usage("--name names standard input, which is not read for revisions; drop it");
    }
    if (STANDARD_STREAM.equals(passing)) {
      throw Problem.usage("--passing takes a file; only the failing input can be standard input");
    }
    if (passing != null
        && Stream.of(passing, inputs.get(0)).allMatch(path -> new File(path).exists())
        && TreeInput.isTree(List.of(passing)) != TreeInput.isTree(inputs)) {
      throw Problem.usage("give two files or two directories, not one of each");
    }
  }

  @Override
  protected Stream<String> otherInputs() {
    return Stream.ofNullable(passing);
  }

  @Override
  protected Status execute(Context context) throws IOException, Stopped {
    TreePair sides;
    if (good != null && bad != null) {
      Revisions revisions = Revisions.resolve(good, bad, context);
      sides =
          TreePair.ofRevisions(revisions, EndpointErrors.ofRevisions(good, bad, oracle), oracle);
    } else if (TreeInput.isTree(inputs)) {
      sides =
          TreePair.ofDirectories(
              Optional.ofNullable(passing), inputs.get(0), oracle, context.console());
    } else {
      return isolateFile(context);
    }
    return new TreeIsolation(sides, by, context).run(this, TreeIsolation.claim(this, context));
  }

  private Status isolateFile(Context context) throws IOException, Stopped {
    FileInput input = source(context);
    Bytes start =
        passing == null
            ? Bytes.EMPTY
            : FileInput.read(passing, Optional.empty(), context.in()).bytes();
    if (start.equals(input.bytes())) {
      throw new Problem(
          Reason.BAD_INPUT, "the two sides are equal, so there is nothing to isolate");
    }
    Difference<Bytes> ends = new Difference<>(start, input.bytes());
    Files files = claim(input, context.outputs());
    Settings settings = Settings.NONE.constants("by", by).content("passing", Digest.of(start));
    try (Session<Bytes> session = Session.of(this, input, settings, context)) {
      session.reproduce();
      requirePasses(session, start);
      Narrowing narrowing;
      Status status;
      boolean holds = true;
      do {
        session.beginRound();
        narrowing = new Narrowing(ends);
        status = narrowing.run(session, Isolation.search(ends, by), LAST_CHECKS);
        try {
          holds = narrowing.pair().equals(ends) || holds(session, narrowing.pair());
        } catch (Stopped e) {
          status = Status.of(e);
        }
      } while (status == Status.COMPLETE && session.isNewlyFlaky());
      if (!holds) {
        context
            .console()
            .error(
                "the closest pair did not behave the same when tested again, so the oracle is"
                    + " flaky; keeping the two inputs as they were");
        narrowing = new Narrowing(ends);
      }
      deliver(narrowing.pair(), input, files, context);
      if (context.dossier().isPresent()) {
        session.attest(narrowing.pair().failing(), context.dossier().get());
      }
      session.finish(status == Status.COMPLETE);
      narrowing.show(context.console());
      List<Unit> units = Unit.orDefault(by);
      boolean minimal = holds && status == Status.COMPLETE;
      Closing.announce(
          String.format(
              "%s pass, %s fail",
              Text.count(narrowing.pair().passing().length(), "byte"),
              Text.count(narrowing.pair().failing().length(), "byte")),
          files.diff,
          minimal ? List.of(units.get(units.size() - 1)) : List.of(),
          status,
          context);
      return status;
    }
  }

  private record Files(
      Optional<OutputFile> passing, Optional<OutputFile> failing, Optional<OutputFile> diff) {}

  private Files claim(FileInput input, Outputs outputs) throws IOException {
    if (output != null || input.path().isEmpty()) {
      return new Files(
          Optional.empty(),
          Optional.empty(),
          output != null && !output.equals(STANDARD_STREAM)
              ? Optional.of(outputs.chosen(output))
              : Optional.empty());
    }
    return new Files(
        Optional.of(
            outputs.byDefault(input.tagged("pass").orElseThrow(), Optional.of(input.mode()))),
        Optional.of(
            outputs.byDefault(input.tagged("fail").orElseThrow(), Optional.of(input.mode()))),
        Optional.of(
            outputs.byDefault(input.withExtension("diff").orElseThrow(), Optional.empty())));
  }

  private void requirePasses(Session<Bytes> session, Bytes start) throws IOException, Stopped {
    Outcome outcome = session.check(start);
    if (outcome == FAIL && passing == null) {
      throw session.giveUp(Reason.EMPTY_FAILS, session.diagnosis().emptyFails());
    }
    if (outcome == FAIL) {
      throw session.giveUp(
          Reason.PASSING_FAILS,
          passing
              + " fails too. Give --passing an input without the bug, and check that the"
              + " oracle reads the candidate.");
    }
    if (outcome != PASS) {
      throw session.giveUp(
          Reason.PASSING_UNRESOLVED,
          (passing == null ? "the empty input" : passing)
              + " does not pass: it goes wrong in some other way. Give --passing one that does.\n"
              + session.lastRun());
    }
  }

  private static boolean holds(Session<Bytes> session, Difference<Bytes> pair) throws Stopped {
    session.beginLastChecks();
    return session.shows(pair.failing(), FAIL) && session.shows(pair.passing(), PASS);
  }

  private void deliver(Difference<Bytes> pair, FileInput input, Files files, Context context)
      throws IOException {
    Bytes diff = Diff.unified(pair, input.taggedName("pass"), input.taggedName("fail"));
    if (files.passing.isPresent() && files.failing.isPresent()) {
      files.passing.get().write(pair.passing());
      files.failing.get().write(pair.failing());
    }
    if (files.diff.isPresent()) {
      files.diff.get().write(diff);
    }
    print(diff, context.console());
    context
        .dossier()
        .ifPresent(
            dossier -> {
              dossier.title("The smallest difference between passing and failing");
              dossier.file(
                  BugReportModel.Section.RESULT, input.name(), "the failing side", pair.failing());
              dossier.difference(input.name(), pair);
            });
    context
        .summary()
        .put("originalBytes", input.bytes().length())
        .put("passingBytes", pair.passing().length())
        .put("failingBytes", pair.failing().length());
  }
}
