package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** As {@link ReportIT}, for reports that depend on no working directory or environment. */
class ReportTest extends InProcess {
  @Test
  void aReportChangesNothingOfTheSearch() throws Exception {
    give("in", NUMBERS);
    String command = "ddmin -q -j1 --json - --oracle 'grep -q 42 in' in";
    assertThat(ok(command + " --report $WORK/bug.md").json().get("runs"))
        .isEqualTo(ok(command).json().get("runs"));
  }

  @Test
  void wrongOutputShowsBothCommandsAndWhatEachPrints() throws Exception {
    give("in", NUMBERS);
    ok("ddmin -q --report $WORK/bug.md --differs-from 'sed s/77/wrong/' in -- cat");
    assertThat(read("bug.md"))
        .contains("cat < in\nsed s/77/wrong/ < in\n", "```text\n77\n```", "```text\nwrong\n```");
  }

  @Test
  void isolateShowsTheFailingSideAndTheDifference() throws Exception {
    give("good.ini", "a = 1\nb = 1\n");
    give("bad.ini", "a = 2\nb = 0\n");
    ok(
        "ddmin isolate -q --report $WORK/bug.md --passing good.ini bad.ini --oracle 'grep \"b = 0\""
            + " \"$1\"'");
    assertThat(read("bug.md")).contains("\n-b = 1\n+b = 0\n", "```text\nb = 0\n```");
  }

  @Test
  void aStoppedSearchClaimsNothingAndAFailedOneWritesNothing() throws Exception {
    give("in", NUMBERS);
    ok("ddmin -q --report $WORK/bug.md --max-runs 5 --oracle 'grep -q 42 in' in");
    assertThat(read("bug.md"))
        .contains("none, as the search was stopped early")
        .doesNotContain("1-minimal");
    refused(1, "ddmin --report $WORK/none.md --oracle false in");
    assertThat(work.resolve("none.md")).doesNotExist();
    assertThat(refused(2, "ddmin --report $WORK/bug.txt --oracle true in"))
        .contains(".md or .html");
  }
}
