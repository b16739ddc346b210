package dev.ddmin.oracle.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {
  @Test
  @Timeout(60)
  void aBusyWorkerIsWaitedForAndAFrozenOneIsLost(@TempDir Path root) throws Exception {
    // The cat stands for a server, through which all that the shell says has to pass.
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", "sh | sh -c 'echo $$ >server; exec cat'");
    builder.directory(root.toFile()).environment().put("TMPDIR", root.toString());
    try (Link link = new Link(builder.start())) {
      link.greet(Link.FOREVER, Duration.ofMillis(100));
      assertThat(link.ask("sleep", 2)).isTrue();

      String server = Files.readString(root.resolve("server")).strip();
      signal("STOP", server);
      try {
        assertThatThrownBy(() -> link.ask("true"))
            .isInstanceOf(WorkerLost.class)
            .hasMessage("it does not answer");
        assertThat(link.isOpen()).isFalse();
        assertThat(link.gaps()).isPositive();
      } finally {
        signal("CONT", server);
      }
      link.end().join();
      assertThat(link.home()).doesNotExist();
    }
  }

  private static void signal(String name, String pid) throws Exception {
    assertThat(new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid).start().waitFor())
        .isZero();
  }
}
