package dev.ddmin.cli.command;

import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem;
import dev.ddmin.report.IsolateReport;
import dev.ddmin.report.Reporter;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TreeInput;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.isolate.IsolateRequest;
import dev.ddmin.workflow.isolate.IsolateWorkflow;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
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
            + " it writes bug.pass.c, bug.fail.c and bug.diff. Between settings files it names the"
            + " key. For directories or git revisions it"
            + " prints the smallest patch that makes the passing side fail.")
final class IsolateCommand extends SearchCommand {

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
    return IsolateWorkflow.NAME;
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
  protected void validate(OracleSpec oracle) {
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
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped {
    IsolateRequest.Sides sides;
    if (good != null && bad != null) {
      reporter.input(good + ".." + bad);
      sides = new IsolateRequest.OfRevisions(good, bad);
    } else if (TreeInput.isTree(inputs)) {
      sides = new IsolateRequest.OfDirectories(Optional.ofNullable(passing), inputs.get(0));
    } else {
      sides = new IsolateRequest.OfFiles(Optional.ofNullable(passing), file(in));
    }
    IsolateRequest request = new IsolateRequest(search, sides, List.copyOf(by));
    return IsolateReport.tell(IsolateWorkflow.run(request, runtime), reporter);
  }
}
