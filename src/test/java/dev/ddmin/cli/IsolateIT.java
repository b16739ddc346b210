package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IsolateIT extends Sandbox {
  @Test
  void findsTheOneCharacterAmongManyChanges() throws Exception {
    String good = NUMBERS.replace("\n", "\r\n") + "limit = 1";
    give("good.txt", good);
    give("bad.txt", good.replace("7", "seven").replace("limit = 1", "limit = 0"));
    Result result = ok("ddmin isolate --passing good.txt --oracle 'grep -q \"= 0\"' bad.txt");
    assertThat(read("bad.pass.txt")).endsWith("limit = 1");
    assertThat(read("bad.fail.txt")).isEqualTo(read("bad.pass.txt").replace("= 1", "= 0"));
    assertThat(result.out()).isEqualTo(read("bad.diff"));
    ok("patch bad.pass.txt bad.diff && cmp bad.pass.txt bad.fail.txt");
  }

  @Test
  void isolatesThePapersAngleBracketAndMarksItOnATerminal() throws Exception {
    give("a.html", "<SELECT NAME=\"priority\" MULTIPLE SIZE=7>");
    give("test.sh", "grep -q '^<SELECT.*>'");
    Result result = ok("script -qec 'ddmin isolate --by char --oracle test.sh a.html' log");
    assertThat(read("a.fail.html")).isEqualTo("<" + read("a.pass.html"));
    assertThat(result.out()).contains("{+<+}SELECT");
  }
}
