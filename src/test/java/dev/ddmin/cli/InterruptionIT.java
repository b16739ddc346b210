package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is lost, however a search is ended. */
class InterruptionIT extends Sandbox {
  // The plain algorithm takes about 90 runs here, which leaves time to stop it.
  private static final String DDMIN = "ddmin --algorithm ddmin --by line --oracle test.sh ";
  private static final String RESULT = "17\n100\n183\n";
  private static final Map<String, Integer> STATUS = Map.of("INT", 130, "TERM", 143, "KILL", 137);

  @BeforeEach
  void giveFiles() throws IOException {
    give("in.txt", NUMBERS);
    // It logs each finished run, and stalls when the log has $STALL lines.
    give(
        "test.sh",
        """
        [ "$(cat "$WORK/log" | wc -l)" != "${STALL-}" ] || { touch "$WORK/stalled"; sleep 999; }
        [ "$(grep -cxE '17|100|183' "$1")" = 3 ]; status=$?
        echo $status $(cksum < "$1") >> "$WORK/log"
        exit $status
        """);
  }

  /** {@code -Dddmin.signals=100} makes this thorough. */
  @Test
  void aSignalAtARandomMomentLeavesTheBestSoFar() throws Exception {
    Random random = new Random(1);
    for (int i = 0; i < Integer.getInteger("ddmin.signals", 9); i++) {
      String signal = List.of("INT", "TERM", "KILL").get(i % 3);
      Files.deleteIfExists(work.resolve("log"));
      Files.deleteIfExists(work.resolve("out"));
      Job job = start("STALL=40 exec " + DDMIN + "-j1 --timeout 0 -o out in.txt");
      int runs = 3 + random.nextInt(30);
      await(() -> lines("log").size() >= runs);
      Thread.sleep(random.nextInt(10));
      job.signal(signal);
      assertThat(job.await().status()).isEqualTo(STATUS.get(signal));
      awaitCleanUp();

      // The signal may come between the end of the last run and the writing of its candidate.
      List<String> log = lines("log");
      assertThat("0 " + ok("cksum < out").out().strip())
          .isIn(lastFailure(log), lastFailure(log.subList(0, log.size() - 1)));
      assertThat(root.resolve("tmp")).isEmptyDirectory();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM", "KILL"})
  void resumingRepeatsNoFinishedRun(String signal) throws Exception {
    Result stopped = stop(signal, "--json - in.txt");
    if (!signal.equals("KILL")) {
      assertThat(stopped.out()).contains("\"status\":\"interrupted\"", "\"minimalBy\":[]");
    }
    assertThat(ok(DDMIN + "-j1 --timeout 0 --resume in.txt").out()).isEqualTo(RESULT);
    List<String> log = lines("log");
    // Only checks repeat a run: of the original, of the best so far now and then, of the result,
    // and of the empty input after that.
    assertThat(log.stream().distinct()).hasSizeBetween(log.size() - 8, log.size() - 2);
    assertThat(log.subList(0, log.size() - 1))
        .filteredOn(run -> run.startsWith("1 "))
        .doesNotHaveDuplicates();
    assertThat(work).isDirectoryNotContaining("glob:**~");
    assertThat(root.resolve("state/ddmin")).isEmptyDirectory();
  }

  @Test
  void anInPlaceSearchResumesFromItsOriginal() throws Exception {
    ok("cp in.txt a");
    stop("KILL", "--in-place a");
    assertThat(ok(DDMIN + "--timeout 0 --in-place --resume a").err()).contains("resuming after");
    assertThat(read("a")).isEqualTo(RESULT);
    assertThat(read("a.orig")).isEqualTo(NUMBERS);
  }

  @Test
  void aKillOfTheWholeProcessGroupLeavesNothingRunning() throws Exception {
    Job job = start("STALL=5 exec setsid " + DDMIN + "-j1 --timeout 0 in.txt");
    await(() -> Files.exists(work.resolve("stalled")));
    ok("kill -s KILL -- -" + job.process().pid());
    assertThat(job.await().status()).isEqualTo(137);
  }

  @Test
  void twoSearchesOfOneInputDoNotDamageEachOther() throws Exception {
    Job first = stalled("in.txt");
    Result second = ok(DDMIN + "--timeout 0 in.txt");
    assertThat(second.out()).isEqualTo(RESULT);
    assertThat(second.err()).contains("another process");
    assertThat(root.resolve("tmp")).isNotEmptyDirectory();
    first.signal("TERM");
    first.await();
    assertThat(ok(DDMIN + "--timeout 0 --resume in.txt").err()).contains("resuming after 15 ");
  }

  @Test
  void theScratchOfADeadRunIsSwept() throws Exception {
    ok("mkdir -p $TMPDIR/ddmin-scratch-0/1; touch $TMPDIR/ddmin-scratch-0/ddmin.lock");
    ok(DDMIN + "--max-runs 1 in.txt");
    assertThat(root.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aSearchGoesOnWithoutAJournal() throws Exception {
    Result result = ok("XDG_STATE_HOME=$WORK/in.txt " + DDMIN + "in.txt");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).contains("without a journal");
  }

  private Job stalled(String arguments) throws Exception {
    Job job = start("STALL=15 exec " + DDMIN + "-j1 --timeout 0 " + arguments);
    await(() -> Files.exists(work.resolve("stalled")));
    return job;
  }

  private Result stop(String signal, String arguments) throws Exception {
    Job job = stalled(arguments);
    job.signal(signal);
    return job.await();
  }

  private static String lastFailure(List<String> log) {
    return log.stream().filter(line -> line.startsWith("0 ")).reduce((a, b) -> b).orElseThrow();
  }
}
