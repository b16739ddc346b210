package dev.ddmin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.nio.file.Files;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DebugIT extends Sandbox {
  private static final String TMUX = "tmux -u -f tmux.conf -S ../tmux ";
  private static final String WAITS =
      """
      #include <stdio.h>
      #include <unistd.h>
      int main(void) {
        int waited = 0;
        fclose(fopen("waiting", "w"));
        if (FORKS) fork();
        while (1) { pause(); waited++; }
      }
      """;

  @BeforeEach
  void requireTools() {
    Stream.of("cc", "gdb", "z3").forEach(Tools::require);
  }

  @Test
  void theThreeFaultsOfReverseAreRepairedInOneSitting() throws Exception {
    assertRepaired(
        "reverse",
        length ->
            IntStream.rangeClosed(1, length)
                .mapToObj(i -> i + "<" + (i - 1) + " ")
                .collect(joining()));
  }

  @Test
  void soIsTheFaultOfDeleteMid() throws Exception {
    assertRepaired(
        "delete-middle",
        length ->
            IntStream.rangeClosed(1, length)
                .filter(i -> i != length / 2 + 1)
                .mapToObj(i -> i + " ")
                .collect(joining()));
  }

  private void assertRepaired(String name, IntFunction<String> expected) throws Exception {
    give(name + ".c", Files.readString(PROJECT.resolve("examples/debug/" + name + ".c")));
    give(name + ".txt", Files.readString(PROJECT.resolve("examples/debug/" + name + ".txt")));
    assertThat(ok("ddmin debug %1$s.c < %1$s.txt".formatted(name)).err()).isEmpty();
    assertThat(
            ok("cc -Wall -Werror -o fixed "
                    + name
                    + ".fixed.c; for n in $(seq 50); do ./fixed $n; done")
                .out()
                .lines())
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 50).mapToObj(expected).toList());
  }

  @Test
  void whatIsMissingIsNamed() throws Exception {
    give("a.c", "int main(void) {}\n");
    assertThat(refused(2, "ddmin debug b.c")).contains("cannot read b.c");
    assertThat(
            refused(
                3,
                """
                mkdir few; ln -s "$(command -v java)" "$(command -v ddmin)" "$(command -v cc)" few
                PATH=$PWD/few ddmin debug a.c; status=$?; rm few/java few/ddmin few/cc; exit $status
                """))
        .contains("apt-get install gdb z3");
  }

  @Test
  void nothingOutlivesAKill() throws Exception {
    give("a.c", WAITS);
    give("commands", "run\n");
    Job job = start("exec ddmin debug --cflags -DFORKS=1 a.c < commands");
    await(() -> Files.exists(work.resolve("waiting")));
    job.signal("KILL");
    assertThat(job.await().status()).isEqualTo(137);
    awaitCleanUp();
  }

  @Test
  void aTerminalHasCompletionHistoryAndCtrlC() throws Exception {
    Tools.require("tmux");
    give("a.c", WAITS);
    give("tmux.conf", "set -g status off\n");
    ok(TMUX + "new-session -d -x 100 -y 40 'ddmin debug --cflags -DFORKS=0 a.c'");
    try {
      press("", "(ddmin)");
      press("ru Tab Enter", "(ddmin) run");
      await(() -> Files.exists(work.resolve("waiting")));
      // It may be in pause() by now, or still on its way there.
      press("C-c", "waited = 0");
      press("'change wai' Tab '= 7' Enter", "waited = 7*");
      press("Up BSpace 8 Enter", "waited = 8*");
      press("C-c", "Ctrl-D ends the shell");
    } finally {
      sh(TMUX + "kill-session");
    }
  }

  private void press(String keys, String expected) throws Exception {
    ok(TMUX + "send-keys " + keys);
    await(() -> ok(TMUX + "capture-pane -p").out().contains(expected));
  }
}
