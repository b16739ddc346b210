package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportRevisionsIT extends GitSandbox {
  private static final String ENDS = " -q --good one --bad four ";

  @BeforeEach
  void makeHistory() throws Exception {
    repository(
        """
        seq 9 >f; commit one; echo fine >>f; commit two
        sed -i 's/3/three/; s/7/boom/' f; git commit -qam '<b>@all</b>'; git tag three; echo more >>f; commit four
        """);
  }

  @Test
  void bisectNamesTheCulpritAndShowsItFailing() throws Exception {
    ok(
        "ddmin bisect"
            + ENDS
            + "--report ../bug.md --setup 'cp f g' --oracle 'grep -c . g; grep -q boom g'");
    assertThat(read("bug.md"))
        .contains(
            "`" + hash("three") + "`:\n\n```text\nthe culprit is", "<b>@all</b>\n  confidence")
        .contains("```sh\ncp f g\nsh -c 'grep -c . g; grep -q boom g'\n```", "```text\n10\n```");
  }

  @Test
  void isolationAddsThePatchAndItsSides() throws Exception {
    give("test.sh", "grep -q boom f");
    ok("ddmin bisect" + ENDS + "--isolate --report ../bug.html --oracle ../test.sh");
    assertThat(read("bug.html"))
        .contains(
            hash("three"), "\n-7\n+boom\n", "<mark>7</mark>", "<mark>boom</mark>", "grep -q boom f")
        .contains(">commits</text>")
        .doesNotContain("+three");
  }
}
