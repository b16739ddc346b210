package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --slurm}, against a real cluster of two nodes on this machine, with four CPUs each. */
class SlurmIT extends WorkerSandbox {
  private static final String REDUCE = "ddmin --slurm --by line -o - --oracle test.sh in ";

  @Override
  Servers startServers(Path directory) throws Exception {
    Stream.of("munged", "slurmctld", "slurmd", "srun").forEach(Tools::require);
    return Servers.start(directory, "slurm", "one", "two");
  }

  @AfterEach
  void noJobIsLeft() throws Exception {
    await(() -> ok("squeue --noheader").out().isEmpty());
  }

  @Test
  void eachRunIsAStepOfTheAllocationAndOneThatIsCancelledIsRepeated() throws Exception {
    give("helper", TWO_LINES);
    giveOracle(
        """
        echo "$SLURM_JOB_ID $SLURM_STEP_ID" >>"$SHARED/log"
        PATH=${PATH#"$SHARED/bin:"}
        if [ "$(wc -l <"$1")" = 12 ] && mkdir "$SHARED/once"; then
          scancel --signal=TERM "$SLURM_JOB_ID.$SLURM_STEP_ID"; sleep 999
        fi
        . ./helper\
        """);
    Result result = ok("salloc -N1 -n2 " + REDUCE + "--with helper");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).contains("lost a run on one").doesNotContain("flaky");
    assertThat(log()).doesNotHaveDuplicates();
    assertThat(log().stream().map(line -> line.split(" ")[0]).distinct()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--gres=gpu:fake:2,card:3", "--gpus=2 --mem=50"})
  void runsShareTheGresAndTheMemoryOfTheAllocation(String request) throws Exception {
    // Once the search has begun, no run ends until two are under way.
    giveOracle(
        """
        [ -s "$1" ] || exit 1
        [ "$(wc -l <"$1")" != 4 ] || exit 0
        echo "$SLURM_GPUS_ON_NODE" >>"$SHARED/log"
        until [ "$(wc -l <"$SHARED/log")" -ge 2 ]; do sleep 0.02; done\
        """);
    ok(
        "seq 4 >four; salloc -N1 -n2 "
            + request
            + " ddmin --slurm --by line --timeout 0 --oracle test.sh four");
    assertThat(log()).containsOnly("1");
  }

  @Test
  void outputStaysBytesAndStatusOneIsTheOracles() throws Exception {
    give("bytes", "x\n\u00ff\0\r\n");
    Result result =
        ok(
            """
            SLURM_LABELIO=1 ddmin --slurm -j1 --by line -o - --exit-code 1 \
              --match '\\A[^x]\\x00\\r\\nend$' bytes -- sh -c 'grep -av x; printf end; exit 1'\
            """);
    assertThat(result.out()).isEqualTo("\u00ff\0\r\n");
  }

  @Test
  void aNodeThatDisagreesIsAvoided() throws Exception {
    giveOracle("[ $SLURMD_NODENAME = one ] && sleep 0.1 && " + TWO_LINES);
    Result result = ok("SRUN_CPUS_PER_TASK=2 " + REDUCE + "-j3");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).contains("dropping node two: the original does not fail there");
  }

  @Test
  void theFirstNodeMayDisagreeTooAndThatIsNoFlakiness() throws Exception {
    giveOracle(
        """
        echo $SLURMD_NODENAME $(cat "$1") >>"$SHARED/log"
        [ $SLURMD_NODENAME = two ] && grep -qx 3 "$1"\
        """);
    for (String allocation : List.of("", "salloc -N2 -n8 ")) {
      Result result =
          ok("seq 2 3 >two; " + allocation + "ddmin --slurm --by line -o - --oracle test.sh two");
      assertThat(result.out()).isEqualTo("3\n");
      assertThat(result.err()).doesNotContain("flaky");
    }
    // It is asked about the original, and nothing else.
    assertThat(log()).filteredOn(line -> line.startsWith("one")).containsOnly("one 2 3");
  }

  @Test
  void anOracleThatNoNodeSatisfiesIsTheOraclesFault() throws Exception {
    assertThat(refused(1, "ddmin --slurm --oracle false in")).contains("does not fail");
  }

  @Test
  void aStepThatHoldsDdminDoesNotBlockItsRuns() throws Exception {
    // The nodes see only the servers' directory, so the step is one that merely holds the CPU.
    give(
        "inside",
        """
        srun -n1 sh -c 'echo $SLURM_STEP_ID; exec sleep 999' | {
          read -r step
          SLURM_STEP_ID=$step ddmin --slurm --by line -o - --oracle 'grep -qx 3 two' two
          scancel "$SLURM_JOB_ID.$step"
        }
        """);
    assertThat(ok("seq 2 3 >two; salloc -N1 -n1 sh inside").out()).isEqualTo("3\n");
  }

  @Test
  void aFullQueueIsMentionedOnce() throws Exception {
    Job job =
        start("salloc -N2 -n8 --no-shell -J full; exec ddmin --slurm --oracle 'grep -q 3 in' in");
    await(() -> Files.readString(job.err()).contains("waiting for Slurm"));
    job.signal("TERM");
    assertThat(job.await().err()).containsOnlyOnce("waiting for Slurm");
    ok("scancel --name=full");
  }

  @Test
  void anSrunThatFailsIsNoOutcome() throws Exception {
    assertThat(refused(3, "SLURM_PARTITION=none ddmin --slurm in -- false"))
        .contains("no worker is left", "Invalid partition");
  }

  @Test
  void neitherStepsNorQueuedJobsOutliveAKilledDdmin() throws Exception {
    killAmid(2, "export SRUN_CPUS_PER_TASK=4; exec ddmin --slurm -j3");
  }
}
