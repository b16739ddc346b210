package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Real workers, from {@code servers.sh}.
 *
 * @param directory is all that they share with the test's own temporary files
 */
record Servers(Path directory, Process script) {
  static Servers start(Path directory, String kind, String... names) throws Exception {
    Stream.of("ip", "unshare", "nsenter").forEach(Tools::require);
    if (new ProcessBuilder("unshare", "--net", "true").start().waitFor() != 0) {
      Tools.lack("the servers need namespaces of their own, which takes root");
    }
    List<String> words = new ArrayList<>(List.of("src/test/sh/servers.sh", directory + "", kind));
    words.addAll(List.of(names));
    Process script = new ProcessBuilder(words).redirectError(Redirect.INHERIT).start();
    assertThat(script.inputReader().readLine()).isEqualTo("ready");
    return new Servers(directory, script);
  }

  /** Shell code that puts their clients first on PATH, and their directory in {@code $SHARED}. */
  String prelude() {
    return "export PATH=%s/bin:$PATH SHARED=%s\n".formatted(directory, directory);
  }

  /** Waits until they hold no file of a run's, and no process. */
  void awaitCleanUp() throws Exception {
    Sandbox.await(
        () ->
            directory.resolve("tmp").toFile().list().length == 0
                && script.descendants().noneMatch(Servers::isOfARun));
  }

  void stop() throws Exception {
    script.getOutputStream().close();
    script.waitFor();
  }

  private static boolean isOfARun(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1)
          .contains("DDMIN_RUN=");
    } catch (IOException gone) {
      return false;
    }
  }
}
