package dev.ddmin.workflow.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Requests;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.option.StrategyOptions;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Status;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReduceWorkflowTest {
  private static final Strategy BY_LINE = new Strategy(Strategy.Algorithm.AUTO, List.of(Unit.LINE));
  private static final String NUMBERS =
      IntStream.rangeClosed(1, 64).mapToObj(n -> n + "\n").collect(Collectors.joining());
  private static final long PLENTY = 1000;

  @TempDir Path directory;
  @TempDir Path journals;

  @Test
  void oneRuntimeServesSeveralReductionsAndKeepsTheirJournalsUntilToldOtherwise() throws Exception {
    try (SearchRuntime runtime = Requests.runtime(journals, PLENTY)) {
      for (String line : List.of("7", "42")) {
        ReduceResult result = ReduceWorkflow.run(request(line, BY_LINE, false), runtime);
        assertThat(result.best()).isEqualTo(Bytes.utf8(line + "\n"));
        assertThat(result.minimalBy()).containsExactly(Unit.LINE);
        assertThat(result.output().orElseThrow()).hasContent(line);
      }
      assertThat(journals.toFile().list()).hasSize(2);
      runtime.forgetFinished();
      assertThat(journals).isEmptyDirectory();
    }
  }

  @Test
  void aStoppedReductionHasItsBestAndClaimsNothingUntilItIsResumed() throws Exception {
    try (SearchRuntime runtime = Requests.runtime(journals, 7)) {
      ReduceResult result = ReduceWorkflow.run(request("42", BY_LINE, false), runtime);
      runtime.forgetFinished();
      assertThat(result.conclusion().status()).isEqualTo(Status.BUDGET);
      assertThat(result.best().toString()).contains("42\n").hasSizeLessThan(NUMBERS.length());
      assertThat(result.minimalBy()).isEmpty();
      assertThat(journals).isNotEmptyDirectory();
    }
    try (SearchRuntime runtime = Requests.runtime(journals, PLENTY)) {
      assertThat(ReduceWorkflow.run(request("42", BY_LINE, true), runtime).best())
          .isEqualTo(Bytes.utf8("42\n"));
    }
  }

  @Test
  void optionsAtTheirDefaultsAreLeftOutOfAJournalsName() throws IOException {
    Settings own = request("1", new StrategyOptions().strategy(), false).settings();
    assertThat(new OracleOptions().spec(List.of(), false).settings().plus(own).values()).isEmpty();
  }

  private ReduceRequest request(String line, Strategy strategy, boolean resume) throws IOException {
    Path input = Files.writeString(directory.resolve(line + ".txt"), NUMBERS);
    return new ReduceRequest(
        Requests.script("grep -qx " + line, resume),
        FileInput.read(input.toString()),
        strategy,
        false,
        false,
        Optional.empty(),
        Optional.empty());
  }
}
