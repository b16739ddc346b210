package dev.ddmin.cli.command;

import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.report.ArgsReport;
import dev.ddmin.report.Reporter;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.args.ArgsRequest;
import dev.ddmin.workflow.args.ArgsWorkflow;
import java.io.IOException;
import java.io.InputStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ddmin args}. */
@Command(
    name = "ddmin args",
    customSynopsis = {
      "ddmin args [OPTION...] INPUT -- PROGRAM [ARG...]",
      "       ddmin args [OPTION...] --oracle TEST INPUT"
    },
    description =
        "Finds which of the shell-quoted arguments in INPUT cause the failure, or prevent it. They"
            + " replace a lone {} or follow the last ARG; TEST gets them as \"$@\". It runs here.")
final class ArgsCommand extends SearchCommand {

  @Option(names = "--all", description = "Go on to every other set that shares no argument.")
  private boolean all;

  @Option(
      names = "--lines",
      description = "Each line is one argument, with no quoting or comments.")
  private boolean lines;

  @Override
  public String name() {
    return ArgsWorkflow.NAME;
  }

  @Override
  protected void validate(OracleSpec oracle) {
    if (oracle.program().indexOf("{}") == 0) {
      throw Problem.usage("name the program after --, before the {} that takes the arguments");
    }
  }

  @Override
  protected boolean takesWords() {
    return true;
  }

  @Override
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped {
    return ArgsReport.tell(
        ArgsWorkflow.run(new ArgsRequest(search, file(in), lines, all), runtime), reporter);
  }
}
