package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Confinement;
import dev.ddmin.process.Runner;
import dev.ddmin.process.seccomp.Monitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Makes every run on this machine, in a workspace of the provider's.
 *
 * @param trusted the candidates that the user gave, whose runs show what any run may change
 */
public record LocalExecutor<C extends Candidate>(
    Host host, Protocol protocol, WorkspaceProvider<C> workspaces, Predicate<C> trusted)
    implements TrialExecutor<C> {
  /** What runs share. Without a confinement they may do all that the user may. */
  public record Host(Runner runner, Scratch scratch, Optional<Confinement> confinement) {}

  public LocalExecutor<C> with(Criterion criterion) {
    return new LocalExecutor<>(host, protocol.with(criterion), workspaces, trusted);
  }

  public LocalExecutor<C> with(WorkspaceProvider<C> others) {
    return new LocalExecutor<>(host, protocol, others, trusted);
  }

  @Override
  public Trial perform(C candidate, Limits limits) throws IOException, InterruptedException {
    return perform(candidate, limits, Optional.empty());
  }

  /** A run that is confined also tells the tracer of every path that it looks up. */
  public Trial perform(C candidate, Limits limits, Optional<Tracer> tracer)
      throws IOException, InterruptedException {
    for (boolean again = false; ; again = true) {
      Trial trial;
      boolean starved;
      try (WorkspaceProvider.Workspace workspace = workspaces.lend(candidate, host.scratch)) {
        trial = attempt(candidate, limits, workspace, tracer);
        starved = host.scratch.mayHaveStarved(() -> trial.execution().text());
      } catch (IOException e) {
        throw host.scratch.explain(e);
      }
      if (starved) {
        host.scratch.requireRoom();
      }
      // If there is room now, a run took it all: another one, or else this one each time.
      if (!starved || again) {
        return trial;
      }
    }
  }

  private Confinement.Trust trustIn(C candidate) {
    if (protocol.instrument().altersProgram(candidate)) {
      return Confinement.Trust.NONE;
    }
    return trusted.test(candidate) ? Confinement.Trust.FULL : Confinement.Trust.LIMITED;
  }

  private Trial attempt(
      C candidate, Limits limits, WorkspaceProvider.Workspace workspace, Optional<Tracer> tracer)
      throws IOException, InterruptedException {
    List<Path> own = workspace.roots().orElse(List.of(host.scratch.root()));
    Optional<Confinement.Run> confined =
        host.confinement.map(confinement -> confinement.admit(own, trustIn(candidate)));
    Optional<Monitor> monitor =
        confined.map(run -> tracer.isEmpty() ? run : tracer.get().begin(workspace.site(), run));
    try {
      Machine machine = new ThisMachine(host.runner, monitor);
      Trial trial =
          new Attempt(
                  protocol,
                  tracer.isPresent() && monitor.isPresent() ? limits.traced() : limits,
                  machine,
                  workspace)
              .perform(candidate);
      // Whoever ran such a result by hand would lose the file.
      return confined.filter(Confinement.Run::wasDenied).isPresent()
          ? trial.with(Outcome.UNRESOLVED)
          : trial;
    } finally {
      tracer.ifPresent(Tracer::end);
      confined.ifPresent(run -> run.end(host.scratch.root()));
    }
  }
}
