package dev.ddmin.engine;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.CommandOracle;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.oracle.workspace.FreshWorkspaces;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Runner;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Records the reduction of a file, and replays it with the engine's own forecast for any number of
 * workers, as if every run took the same time and nothing else took any. Arguments: TEST INPUT.
 */
public final class SpeedUpSimulation {
  private static final List<Integer> WORKERS = List.of(1, 2, 4, 8, 16, 32, 100, 300, 1000);
  // The original, the empty input and the result are each tested alone.
  private static final int CHECKS = 3;

  private record Cost(int rounds, int runs) {}

  private SpeedUpSimulation() {}

  public static void main(String[] args) throws IOException {
    Path input = Path.of(args[1]);
    String name = input.toFile().getName();
    Strategy strategy = new Strategy(Strategy.Algorithm.AUTO, List.of());
    try (Reduction reduction =
        new Reduction(name, Bytes.wrap(Files.readAllBytes(input)), strategy, notice -> {})) {
      Map<Digest, Outcome> outcomes = record(reduction.search(), Path.of(args[0]), input);
      System.out.println("| workers | rounds | speed-up | runs |\n|---|---|---|---|");
      for (int workers : WORKERS) {
        Cost cost = replay(reduction.search(), outcomes, workers);
        double speedUp = (outcomes.size() + CHECKS) / (double) cost.rounds;
        System.out.printf("| %,d | %d | %.1f | %,d |%n", workers, cost.rounds, speedUp, cost.runs);
      }
    }
  }

  private static Map<Digest, Outcome> record(Search<Bytes, ?> search, Path test, Path input)
      throws IOException {
    Optional<Invocation> none = Optional.empty();
    Protocol protocol =
        new Protocol(none, none, Invocation.script(test), Criterion.script(), Optional.empty());
    Contents<Bytes> file =
        Contents.file(input.toFile().getName(), Files.getPosixFilePermissions(input), Path.of(""));
    WorkspaceProvider<Bytes> workspaces = new FreshWorkspaces<>(file, Map.of(), false);
    Limits limits = new Limits(Optional.of(Duration.ofSeconds(10)), false, 0);
    Map<Digest, Outcome> outcomes = new HashMap<>();
    try (Runner runner = new Runner(List.of(), Set.of());
        Scratch scratch = new Scratch(Scratch.newRoot())) {
      CommandOracle<Bytes> oracle =
          new CommandOracle<>(
              new LocalExecutor<>(
                  new LocalExecutor.Host(runner, scratch, Optional.empty()),
                  protocol,
                  workspaces,
                  any -> true),
              limits);
      search.run(
          bytes ->
              outcomes.computeIfAbsent(
                  Digest.of(bytes), any -> oracle.trial(bytes).orElseThrow().outcome()));
    }
    return outcomes;
  }

  /** A guess that the recorded search never asks about costs a run and tells nothing. */
  private static <R> Cost replay(
      Search<Bytes, R> search, Map<Digest, Outcome> outcomes, int workers) {
    Map<Digest, Verdict> known = new HashMap<>();
    SpeculationNode<Bytes, R> node = new SpeculationNode<>(search, Digest::of);
    int rounds = CHECKS;
    int runs = CHECKS;
    while (!node.isDone()) {
      if (!known.containsKey(node.digest())) {
        Set<Digest> round = new HashSet<>(Set.of(node.digest()));
        Forecast<Bytes, R> forecast =
            new Forecast<>(node, digest -> Optional.ofNullable(known.get(digest)), Outcome.PASS);
        for (boolean more = true; more && round.size() < workers; ) {
          Optional<SpeculationNode<Bytes, R>> guess = forecast.next();
          guess.ifPresent(ahead -> round.add(ahead.digest()));
          more = guess.isPresent();
        }
        rounds++;
        runs += round.size();
        round.retainAll(outcomes.keySet());
        round.forEach(run -> known.put(run, new Verdict(outcomes.get(run), Duration.ZERO)));
      }
      node = node.after(new Observation(outcomes.get(node.digest())));
    }
    return new Cost(rounds, runs);
  }
}
