package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.search.Observation;
import dev.ddmin.engine.Digest;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsIT extends Sandbox {
  private static final String INPUT = "needle\nsecret = 1\n";

  @ParameterizedTest
  @CsvSource({"'', true", "--worker localhost=1, true", "isolate, false"})
  void aReductionJournalsTheWordsOfARunAsHashes(String words, boolean hinted) throws Exception {
    give("in", INPUT);
    give("test.sh", "echo \"$1: no use for 'secret'\" >&2; grep -q needle \"$1\"");
    String journal =
        ok("ddmin " + words + " --max-runs 1 -o out --oracle test.sh in; cat $XDG_STATE_HOME/*/*")
            .out();
    String hints = hinted ? " " + HexFormat.of().toHexDigits(Observation.hint("secret")) : "";
    assertThat(journal)
        .containsPattern(Digest.of(INPUT).hash() + " 18 FAIL \\d+" + hints + "\n")
        .doesNotContain("secret");
  }
}
