package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BisectMetricIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect --good good --bad main ";

  @BeforeEach
  void aHistoryInWhichACostRises() throws Exception {
    repository(
        """
        echo 1000 >cost; commit good; commit c1; commit c2
        echo 1200 >cost; echo other >notes; commit slow; commit c4; commit c5
        """);
  }

  @Test
  void aNoisyStepIsFoundAfterAStop() throws Exception {
    String command =
        BISECT
            + "--json - --metric 'echo >>$WORK/log;"
            + " echo took $(($(cat cost) + $(wc -l <$WORK/log) * 37 % 101 - 50)) ms'";

    JsonObject stopped = sh(command + " --max-runs 4").json();
    JsonObject json = ok(command + " --resume").json();

    assertThat(stopped.get("reason").getAsString()).isEqualTo("out-of-budget");
    assertThat(stopped.get("runs").getAsInt()).isEqualTo(4);
    assertThat(json.get("culprit").getAsString()).isEqualTo(hash("slow"));
    assertThat(json.get("goodMetric").getAsDouble()).isCloseTo(1000, within(50.0));
    assertThat(json.get("badMetric").getAsDouble()).isCloseTo(1200, within(50.0));
  }

  @Test
  void aStepDownIsIsolatedToItsLine() throws Exception {
    Result result =
        ok(BISECT + "--isolate --setup 'echo -$(cat cost) >built' --metric 'cat built'");

    assertThat(result.out()).endsWith("-1000\n+1200\n").doesNotContain("notes");
    assertThat(result.err()).contains("the metric steps from -1000 to -1200");
  }

  @Test
  void aSlopeIsNotPassedOffAsOneStep() throws Exception {
    assertThat(ok(BISECT + "--report ../r.md --metric 'git rev-list --count HEAD'").err())
        .contains("goes from 1 to 6, but here only from 3 to 4");
    assertThat(read("r.md")).contains("prints the metric", "\ngit rev-list --count HEAD\n");
  }

  @Test
  void noNumberAndNoStepEachNameTheirCause() throws Exception {
    assertThat(refused(1, BISECT + "--metric 'echo fast'"))
        .contains("no number at --bad main", "fast");
    assertThat(refused(1, BISECT + "--metric 'echo 7'"))
        .contains("do not differ beyond their noise", "7 at --good good and 7 at --bad main");
    assertThat(refused(2, BISECT + "--metric 'echo 7' -- true")).contains("the whole oracle");
  }
}
