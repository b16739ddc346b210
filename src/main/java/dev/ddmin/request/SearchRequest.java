package dev.ddmin.request;

import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Instrument;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The part that the requests of all commands share.
 *
 * @param output where the result goes in place of the usual files; {@code -} for no file
 * @param wantsWitness whether the result is to come with a failing run, which may take another
 * @param refinement makes the criterion of the command's runs from the one that the oracle has
 */
public record SearchRequest(
    OracleSpec oracle,
    Optional<String> output,
    boolean resume,
    boolean wantsWitness,
    UnaryOperator<Criterion> refinement,
    Instrument instrument) {
  /** For runs that nothing measures. */
  public SearchRequest(
      OracleSpec oracle,
      Optional<String> output,
      boolean resume,
      boolean wantsWitness,
      UnaryOperator<Criterion> refinement) {
    this(oracle, output, resume, wantsWitness, refinement, Instrument.NONE);
  }

  /** For runs that the oracle alone judges. */
  public SearchRequest(
      OracleSpec oracle, Optional<String> output, boolean resume, boolean wantsWitness) {
    this(oracle, output, resume, wantsWitness, UnaryOperator.identity());
  }

  public SearchRequest with(Instrument other) {
    return new SearchRequest(oracle, output, resume, wantsWitness, refinement, other);
  }

  /** The path that was chosen for the result, if it goes to a file. */
  public Optional<String> outputPath() {
    return output.filter(path -> !path.equals("-"));
  }

  public Optional<OutputFile> claimOutput(Outputs outputs) throws IOException {
    return outputPath().isEmpty()
        ? Optional.empty()
        : Optional.of(outputs.chosen(outputPath().get()));
  }
}
