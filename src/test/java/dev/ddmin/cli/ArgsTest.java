package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ArgsTest extends InProcess {

  @Test
  void theWordsReplaceALoneMark() throws Exception {
    String program = "sh -c 'case \"$*\" in *b*\" last\") exit 3; esac' sh {} last";
    assertThat(ok("echo a b c | ddmin args - -- " + program).out()).isEqualTo("b\n");
  }

  @Test
  void argumentsAreBytes() throws Exception {
    give("words", "a caf\351 b");
    String test = "'printf %s \"$*\" | od -An -tx1 | grep -q e9'";
    assertThat(ok("ddmin args --oracle " + test + " words").out()).isEqualTo("'caf\351'\n");
  }

  @Test
  void explainsWhatGivesNothingToSearch() throws Exception {
    assertThat(refused(2, "echo \"a 'b\" | ddmin args - -- false")).contains("not closed");
    assertThat(refused(1, "echo a | ddmin args - -- false")).contains("and with none");
    assertThat(refused(1, "echo a | ddmin args - -- true")).contains("neither");
    assertThat(refused(1, "echo a | ddmin args --oracle false -"))
        .contains("end the command with -- ./test.sh {}");
  }

  @Test
  void withLinesEachLineIsOneArgumentAsItIs() throws Exception {
    give("ids", "\357\273\277# it's [a \\b] $c \r\n\r\nother\r\n \t\r\nlast");
    give("test.sh", "case $1 in \\#*) ;; *) exit 1; esac; for w; do :; done; [ \"$w\" = last ]");
    assertThat(ok("ddmin args --lines --json - --oracle test.sh ids").json().get("sets"))
        .hasToString("[[\"# it's [a \\\\b] $c \",\"last\"]]");
    give("one", "a b\n");
    assertThat(ok("ddmin args --lines --oracle '[ $# = 1 ]' one").out()).isEqualTo("'a b'\n");
    give("none", "\r\n");
    assertThat(refused(2, "ddmin args --lines none -- false")).contains("no arguments");
  }
}
