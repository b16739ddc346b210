package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Progress and completion, in a real terminal and a real shell. */
class TerminalIT extends Sandbox {
  private static final String TMUX = "tmux -u -f tmux.conf -S ../tmux ";
  // Stalls once only the needed line is left, so that the screen holds still.
  private static final String STALLS =
      """
      grep -q needle "$1" || exit 1
      [ "$(wc -l <"$1")" -gt 1 ] || while [ ! -e "$WORK/go" ]; do sleep 0.05; done
      """;
  private static final String REDUCE = "ddmin -j1 --by line --timeout 0 --oracle test.sh in.txt";

  private boolean opened;

  @BeforeEach
  void giveFiles() throws IOException {
    Files.writeString(work.resolve("in.txt"), "hay\nneedle\t日本\033[2J\n");
    give("test.sh", STALLS);
    give("tmux.conf", "set -g status off\n");
  }

  @AfterEach
  void closeTerminal() throws Exception {
    if (opened) {
      sh(TMUX + "kill-session");
    }
  }

  @Test
  void thePanelSurvivesResizingSuspensionAndInterruption() throws Exception {
    open("bash --norc");
    type("seq 40; " + REDUCE + " >out", "Enter");
    String wide = see(text -> text.contains("│ hay") && text.contains("pass: line"));
    assertThat(wide).contains("22 bytes · 100% of 22", "██", "│ needle  日本\\x1b[2J", "0 timeouts");

    ok(TMUX + "resize-window -x 20 -y 24");
    assertThat(see(text -> text.contains("\n22 bytes\n100% of 22\n"))).containsOnlyOnce("22 bytes");
    ok(TMUX + "resize-window -x 80 -y 24");
    see(text -> text.contains("  22 bytes · 100% of 22"));

    type("C-z");
    see(text -> text.contains("Stopped") && !text.contains("cache hit"));
    type("fg", "Enter");
    see(text -> text.contains("cache hit"));
    type("C-c");
    assertThat(see(text -> text.endsWith("goes on\n$")))
        .contains("\n39\n40\n", "ddmin: in.min.txt: 22 bytes")
        .doesNotContain("pass:", "█", "│", "^C");
    assertThat(read("out")).isEqualTo(read("in.txt"));
  }

  @Test
  void aKilledProcessLeavesNoPanelEvenWithoutNativeCode() throws Exception {
    give("run.sh", "echo $$ >pid; exec " + REDUCE);
    open("bash --norc");
    type(
        "LC_ALL=C DDMIN_JAVA_OPTIONS='-Djna.nounpack=true -Djna.nosys=true' sh run.sh >out",
        "Enter");
    assertThat(see(text -> text.contains("pass: line")))
        .contains("22 bytes | 100% of 22", "##", "| needle  \\u65e5\\u672c")
        .matches("\\p{ASCII}*");
    ok("kill -9 $(cat pid)");
    see(text -> text.contains("Killed") && !text.contains("cache hit") && text.endsWith("$"));
    ok("touch go");
  }

  @Test
  void timeoutsAreCountedAndNoColourMeansNone() throws Exception {
    give(
        "hangs.sh",
        """
        [ -s "$1" ] || sleep 99
        [ "$(wc -l <"$1")" -gt 1 ] || until grep -q '1 timeout' "$WORK/log"; do sleep 0.05; done
        grep -q needle "$1"
        """);
    String shown =
        ok("NO_COLOR=1 TERM=xterm script -qfec 'ddmin -j1 --by line --timeout 1.5 --oracle hangs.sh"
                + " in.txt' log")
            .out();
    assertThat(shown).contains("1 timeout", "\033[J").doesNotContainPattern("\033\\[\\d*m");
  }

  @Test
  void aDumbTerminalAQuietRunAndABackgroundJobGetNoPanel() throws Exception {
    give("slow.sh", "sleep 0.7; false");
    String run = "ddmin --max-time 1 --oracle slow.sh in.txt";
    give("all.sh", "set -m; %s & TERM=dumb %1$s | %1$s -q | %1$s -v; wait".formatted(run));
    assertThat(ok("TERM=xterm script -qec 'bash all.sh' log").out())
        .contains("run 1, check")
        .doesNotContain("\033");
  }

  @Test
  void bashAndZshCompleteCommandsFlagsValuesAndFiles() throws Exception {
    Tools.require("zsh");
    give("big file.c", "");
    ok("ddmin completion >script");
    open("bash --norc");
    for (String shell : new String[] {"bash --norc", "zsh -f"}) {
      type(
          "exec " + shell,
          "Enter",
          "PS1='$ '; eval \"$(cat script)\"; clear; echo " + shell + " ready",
          "Enter");
      see(text -> text.contains(shell + " ready\n$"));
      type("ddmin big\t--allow-e\t--by to\t--language pyt\t");
      see(text -> text.endsWith("$ ddmin big\\ file.c --allow-empty --by token --language python"));
      type("C-u", "ddmin --json tmux.c\t-- cat in.t\t");
      see(text -> text.endsWith("$ ddmin --json tmux.conf -- cat in.txt"));
      type("C-u", "ddmin bis\t--first\t");
      see(text -> text.endsWith("$ ddmin bisect --first-parent"));
      type("C-u");
    }
  }

  private void open(String shell) throws Exception {
    Tools.require("tmux");
    opened = true;
    String variables = "env HOME=\"$WORK\" LC_ALL=C.UTF-8 NO_COLOR= PS1='$ ' ";
    ok(TMUX + "new-session -d -x 80 -y 24 " + variables + shell);
    see(text -> text.endsWith("$"));
  }

  private void type(String... keys) throws Exception {
    ok(TMUX + "send-keys " + Shell.quote(List.of(keys)));
  }

  /** Waits for the screen, with what has scrolled off it, to be like this. */
  private String see(Predicate<String> wanted) throws Exception {
    String screen = "";
    for (int i = 0; i < 400 && !wanted.test(screen); i++) {
      Thread.sleep(50);
      String bytes = ok(TMUX + "capture-pane -p -S -").out();
      screen = new String(bytes.getBytes(ISO_8859_1), UTF_8).stripTrailing();
    }
    assertThat(screen).matches(wanted);
    return screen;
  }
}
