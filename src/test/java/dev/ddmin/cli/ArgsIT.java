package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.junit.jupiter.api.Test;

class ArgsIT extends Sandbox {
  @Test
  void findsWhichOf31OptionsPreventTheCrash() throws Exception {
    ok("cp '" + PROJECT + "'/examples/options/* .");
    JsonObject first = ok("ddmin args --json - options.txt -- ./toycc").json();
    assertThat(first.get("effect").getAsString()).isEqualTo("prevents");
    assertThat(first.get("sets")).hasToString("[[\"-fforce-addr\"]]");
    // The starting checks run both ends, and the failing one seven times more.
    assertThat(first.get("runs").getAsInt()).isLessThanOrEqualTo(2 + 7 + 7);
    assertThat(first.toString()).doesNotContain("bytesRemoved");
    assertThat(ok("ddmin args --all options.txt -- ./toycc").out()).isEqualTo(read("expected.txt"));
  }

  @Test
  void linesStayTogetherAndWordsStayText() throws Exception {
    give("args", "-g\n-I 'a $(b)'\n-O2\n-Wall\n");
    give("test.sh", "[ -f args ] && case \"$*\" in *'-I a $(b)'*-O2*) ;; *) false ;; esac");
    assertThat(ok("ddmin args --oracle test.sh args").out()).isEqualTo("-I 'a $(b)' -O2\n");
  }
}
