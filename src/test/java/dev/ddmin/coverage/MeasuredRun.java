package dev.ddmin.coverage;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Instrument;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.oracle.workspace.FreshWorkspaces;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One run of shell code, with an instrument of the caller's. */
final class MeasuredRun {
  /** Runs the test. */
  interface Measure {
    Execution test(Site site, Instrument.Steps steps) throws IOException, InterruptedException;
  }

  private MeasuredRun() {}

  /** The run's own directory is below the given one. */
  static Trial of(String code, String input, Path directory, Measure measure)
      throws IOException, InterruptedException {
    Instrument instrument =
        new Instrument() {
          @Override
          public Outcome observe(Candidate candidate, Site site, Steps steps)
              throws IOException, InterruptedException {
            return steps.judge(measure.test(site, steps));
          }
        };
    Protocol protocol =
        new Protocol(
            Optional.empty(),
            Optional.empty(),
            Invocation.snippet(code),
            Criterion.script(),
            Optional.empty(),
            instrument);
    Contents<Bytes> contents =
        Contents.file("input", Files.getPosixFilePermissions(directory), Path.of(""));
    try (Runner runner = new Runner(List.of(), Set.of());
        Scratch scratch = new Scratch(directory.toRealPath().resolve("scratch"))) {
      return new LocalExecutor<>(
              new LocalExecutor.Host(runner, scratch, Optional.empty()),
              protocol,
              new FreshWorkspaces<>(contents, Map.of(), false),
              any -> true)
          .perform(Bytes.utf8(input), new Limits(Optional.empty(), false, 0));
    }
  }
}
