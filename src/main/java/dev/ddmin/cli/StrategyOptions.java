package dev.ddmin.cli;

import dev.ddmin.input.Unit;
import dev.ddmin.pass.Strategy;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say how to reduce. */
final class StrategyOptions {
  @Option(
      names = "--by",
      paramLabel = "UNIT",
      split = ",",
      description = "Only delete these units, in this order: line, token, char, byte.")
  private List<Unit> by = new ArrayList<>();

  @Option(
      names = "--algorithm",
      paramLabel = "auto|ddmin",
      description = "ddmin is Zeller and Hildebrandt's algorithm to the letter.")
  private Strategy.Algorithm algorithm = Strategy.Algorithm.AUTO;

  Strategy strategy() {
    return new Strategy(algorithm, List.copyOf(by));
  }
}
