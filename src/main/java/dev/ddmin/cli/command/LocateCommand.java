package dev.ddmin.cli.command;

import dev.ddmin.cli.option.StrategyOptions;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.report.LocateReport;
import dev.ddmin.report.Reporter;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.locate.LocateRequest;
import dev.ddmin.workflow.locate.LocateWorkflow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code ddmin locate}. */
@Command(
    name = "ddmin locate",
    customSynopsis = {
      "ddmin locate [OPTION...] INPUT -- PROGRAM [ARG...]",
      "       ddmin locate [OPTION...] --oracle TEST INPUT"
    },
    description =
        "Reduces INPUT, runs inputs near the result with coverage, and lists the lines of the"
            + " program that set the failing runs apart. Build C and C++ with --coverage; Python,"
            + " Node and the JVM need nothing. The reduced input goes to INPUT.min, or to -o.")
final class LocateCommand extends SearchCommand {
  @Mixin private final StrategyOptions strategyOptions = new StrategyOptions();

  @Option(
      names = "--source",
      paramLabel = "DIR",
      description = "The code under suspicion. Repeatable. Default: where you stand.")
  private List<Path> sources = new ArrayList<>();

  @Option(
      names = "--passing",
      paramLabel = "INPUT",
      description = "An input that passes. Repeatable.")
  private List<String> passing = new ArrayList<>();

  @Option(
      names = "--coverage",
      paramLabel = "SNIPPET",
      description = "Runs after each test and prints its coverage as LCOV, for any other tool.")
  private @Nullable String coverage;

  @Option(names = "--no-forcing", description = "Never run the program with a condition forced.")
  private boolean noForcing;

  @Option(names = "--allow-empty", description = "Accept that the empty input fails.")
  private boolean allowEmpty;

  @Override
  public String name() {
    return LocateWorkflow.NAME;
  }

  @Override
  protected void validate(OracleSpec oracle) {
    if (oracle.failure().slowerThan() != null) {
      throw Problem.usage(
          "coverage slows a program down, so --slower-than would hold for every input. Reduce with"
              + " it, and give the result to a profiler");
    }
    if (passing.contains(STANDARD_STREAM)) {
      throw Problem.usage("--passing takes a file");
    }
    if (STANDARD_STREAM.equals(output)) {
      throw Problem.usage(
          "-o takes a file for the reduced input here; standard output has the lines");
    }
    if (coverage != null && coverage.isBlank()) {
      throw Problem.usage("--coverage takes shell code that prints LCOV, such as 'cat lcov.info'");
    }
  }

  @Override
  protected Stream<String> otherInputs() {
    return passing.stream();
  }

  @Override
  protected Status execute(
      SearchRequest search, InputStream in, SearchRuntime runtime, Reporter reporter)
      throws IOException, Stopped {
    LocateRequest request =
        new LocateRequest(
            search,
            file(in),
            strategyOptions.strategy(),
            sources.isEmpty() ? List.of(Path.of(".")) : List.copyOf(sources),
            passing.stream().map(FileInput::read).toList(),
            Optional.ofNullable(coverage),
            !noForcing,
            allowEmpty);
    return LocateReport.tell(LocateWorkflow.run(request, runtime), reporter);
  }
}
