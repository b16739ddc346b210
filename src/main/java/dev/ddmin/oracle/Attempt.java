package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The commands of one run. They all see the same paths, so their outputs can be compared. */
public final class Attempt {
  private static final Duration FOR_A_TOOL = Duration.ofMinutes(10);

  private final Protocol protocol;
  private final Limits limits;
  private final Machine machine;
  private final WorkspaceProvider.Workspace workspace;
  private @Nullable Trial last;

  /** The workspace's site is on the machine. */
  public Attempt(
      Protocol protocol, Limits limits, Machine machine, WorkspaceProvider.Workspace workspace) {
    this.protocol = protocol;
    this.limits = limits;
    this.machine = machine;
    this.workspace = workspace;
  }

  public Trial perform(Candidate candidate) throws IOException, InterruptedException {
    Outcome outcome = Outcome.UNRESOLVED;
    if (workspace.isSetUp() || prepare()) {
      outcome = protocol.instrument().observe(candidate, workspace.site(), new Test(candidate));
    }
    Trial trial = Objects.requireNonNull(last).with(outcome);
    if (outcome == Outcome.FAIL) {
      workspace.markFailing();
    }
    if (!trial.execution().exit().hitLimit()) {
      workspace.markFinished();
    }
    return trial;
  }

  private boolean prepare() throws IOException, InterruptedException {
    if (protocol.valid().isPresent()) {
      if (!succeeds(protocol.valid().get())) {
        return false;
      }
      workspace.reset();
    }
    if (protocol.setup().isPresent()) {
      if (!succeeds(protocol.setup().get())) {
        return false;
      }
      workspace.markSetUp();
    }
    return true;
  }

  private boolean succeeds(Invocation step) throws IOException, InterruptedException {
    return run(step, limits.timeToPrepare()).exit().equals(Exit.SUCCESS);
  }

  private Execution runAfresh(Invocation invocation) throws IOException, InterruptedException {
    workspace.reset();
    return run(invocation, limits.time());
  }

  private Execution run(Invocation invocation, Duration time)
      throws IOException, InterruptedException {
    Command command = command(invocation);
    return note(invocation, command, machine.run(with(Map.of(), command), time, limits.memory()));
  }

  private Site site(Invocation invocation) {
    boolean prepares =
        protocol.valid().filter(invocation::equals).isPresent()
            || protocol.setup().filter(invocation::equals).isPresent();
    return prepares ? workspace.site() : workspace.testSite();
  }

  private Command command(Invocation invocation) {
    Site site = site(invocation);
    Path directory = protocol.cwd().orElse(site.workingDirectory());
    return new Command(invocation.words(site, machine), directory, site.temp(), site.input());
  }

  private Execution note(Invocation invocation, Command command, Execution execution) {
    Site site = site(invocation);
    last =
        new Trial(
            Outcome.UNRESOLVED, invocation, command, execution, site, Optional.ofNullable(last));
    return execution;
  }

  private Command with(Map<String, String> own, Command command) {
    Map<String, String> variables = new LinkedHashMap<>(workspace.site().variables());
    variables.putAll(protocol.instrument().variables(workspace.site()));
    variables.putAll(own);
    if (variables.isEmpty()) {
      return command;
    }
    List<String> words = new ArrayList<>(List.of("/usr/bin/env"));
    variables.forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(command.words());
    return new Command(words, command.directory(), command.temp(), command.input());
  }

  /** The test of a candidate that is ready for it. */
  private final class Test implements Instrument.Steps {
    private final Candidate candidate;
    private final Command command = command(protocol.test());

    Test(Candidate candidate) {
      this.candidate = candidate;
    }

    @Override
    public Execution test(Map<String, String> variables) throws IOException, InterruptedException {
      return machine.run(with(variables, command), limits.time(), limits.memory());
    }

    @Override
    public Execution run(Invocation tool) throws IOException, InterruptedException {
      return machine.run(with(Map.of(), command(tool)), FOR_A_TOOL, 0);
    }

    @Override
    public Outcome judge(Execution test) throws IOException, InterruptedException {
      note(protocol.test(), command, test);
      return protocol.criterion().judge(candidate, test, Attempt.this::runAfresh);
    }
  }
}
