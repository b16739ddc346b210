package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import org.junit.jupiter.api.Test;

class LocateIT extends Sandbox {
  @Test
  void aPageShowsTheSourceAsTextBesideTheTwoInputs() throws Exception {
    String chromium = Tools.require("chromium").toString();
    // It runs as a copy, since the command names it by a relative path.
    give(
        "p.py",
        """
        import sys
        def shout(word):
            if word == "b":  # <img src=x>
                return word
            return word.upper()
        sys.exit(any(shout(w) != w.upper() for w in sys.stdin.buffer.read().decode("latin-1").split()))
        """);
    give("in.txt", "secret\nb\n");
    String out = ok("ddmin locate -j1 --by line --report bug.html in.txt -- python3 p.py").out();
    assertThat(out).startsWith("p.py:3: ").contains("forced to false, it ends the failure");
    String page =
        ok("""
        HOME=$WORK TMPDIR=$WORK %s --headless $([ "$(id -u)" != 0 ] || echo --no-sandbox) --disable-gpu \\
          --disable-quic --no-first-run --disable-background-networking --disable-sync \\
          --disable-component-update --user-data-dir=profile --dump-dom "file://$WORK/bug.html"
        """
                .formatted(chromium))
            .out();
    assertThat(page)
        .containsPattern(
            "<tr class=\"region heat3\"><td>3</td><td>\\d+</td><td>\\d+</td><td><code> +if word")
        .contains("&lt;img src=x&gt;", "<figure class=\"pass\">", "<figure class=\"fail\">")
        .doesNotContain("<img", "secret");
  }
}
