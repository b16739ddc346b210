package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class IsolateIT extends Sandbox {
  @Test
  void findsTheOneCharacterAmongManyChanges() throws Exception {
    String good = NUMBERS.replace("\n", "\r\n") + "limit = 1";
    give("good.ini", good);
    give("bad.ini", good.replace("7", "seven").replace("limit = 1", "limit = 0"));
    Result result = ok("ddmin isolate --passing good.ini --oracle 'grep -q \"= 0\"' bad.ini");
    assertThat(read("bad.pass.ini")).endsWith("limit = 1");
    assertThat(read("bad.fail.ini")).isEqualTo(read("bad.pass.ini").replace("= 1", "= 0"));
    assertThat(result.out()).isEqualTo(read("bad.diff"));
    ok("patch bad.pass.ini bad.diff && cmp bad.pass.ini bad.fail.ini");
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
