package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A sandbox with workers that cannot see its files. After every test they must be clean too. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WorkerSandbox extends Sandbox {
  /** Exits 0 while {@code $1} has the two lines of {@link #RESULT}. */
  static final String TWO_LINES = "grep -qx 3 \"$1\" && grep -qx 10 \"$1\"";

  static final String RESULT = "3\n10\n";

  Servers servers;

  abstract Servers startServers(Path directory) throws Exception;

  @BeforeAll
  void startWorkers(@TempDir Path directory) throws Exception {
    servers = startServers(directory);
  }

  @AfterAll
  void stopWorkers() throws Exception {
    if (servers != null) {
      servers.stop();
    }
  }

  @BeforeEach
  void giveInput() throws IOException {
    Files.deleteIfExists(servers.directory().resolve("log"));
    give("in", NUMBERS.substring(0, NUMBERS.indexOf("13\n")));
  }

  @AfterEach
  void workersAreClean() throws Exception {
    servers.awaitCleanUp();
  }

  @Override
  Job start(String code) throws IOException {
    return super.start(servers.prelude() + code);
  }

  /** Writes {@code test.sh}, in which {@code $SHARED} is the servers' directory. */
  void giveOracle(String code) throws IOException {
    give("test.sh", "SHARED=" + servers.directory() + "\n" + code + "\n");
  }

  /** The lines that oracles have added to {@code $SHARED/log}. */
  List<String> log() throws IOException {
    Path log = servers.directory().resolve("log");
    return Files.exists(log) ? Files.readAllLines(log) : List.of();
  }

  /** Kills ddmin when so many runs have begun that never end, and start all that they can. */
  void killAmid(int runs, String command) throws Exception {
    giveOracle(
        """
        [ -s "$1" ] || exit 1
        [ "$(wc -l <"$1")" != 12 ] || exit 0
        setsid sleep 999 & timeout 999 sleep 999 &
        mkdir locked; touch locked/file; chmod 0 locked
        echo stalled >>"$SHARED/log"
        while echo noise; do sleep 0.1; done; sleep 999\
        """);
    Job job = start(command + " --by line --timeout 0 --oracle test.sh in");
    await(() -> log().size() >= runs);
    assertThat(servers.directory().resolve("tmp")).isNotEmptyDirectory();
    job.signal("KILL");
    assertThat(job.await().status()).isEqualTo(137);
    servers.awaitCleanUp();
  }
}
