package dev.ddmin.request;

import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import java.io.IOException;
import java.util.Optional;

/**
 * The part that the requests of all commands share.
 *
 * @param output where the result goes in place of the usual files; {@code -} for no file
 * @param wantsWitness whether the result is to come with a failing run, which may take another
 */
public record SearchRequest(
    OracleSpec oracle, Optional<String> output, boolean resume, boolean wantsWitness) {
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
