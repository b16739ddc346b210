package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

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
        if [ "$(wc -l <"$1")" = 12 ] && mkdir "$SHARED/once"; then
          kill $(ps -o pid= -o pgid= -A | awk -v shell="$SLURM_TASK_PID" '$2 == shell { print $1 }') $$
        fi
        . ./helper\
        """);
    Result result = ok("salloc -N1 -n2 " + REDUCE + "--with helper");
    assertThat(result.out()).isEqualTo(RESULT);
    assertThat(result.err()).contains("lost a run on one").doesNotContain("flaky");
    assertThat(log()).doesNotHaveDuplicates();
    assertThat(log().stream().map(line -> line.split(" ")[0]).distinct()).hasSize(1);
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
  void anSrunThatFailsIsNoOutcome() throws Exception {
    assertThat(refused(3, "SLURM_PARTITION=none ddmin --slurm in -- false"))
        .contains("no worker is left", "Invalid partition");
  }

  @Test
  void neitherStepsNorQueuedJobsOutliveAKilledDdmin() throws Exception {
    killAmid(2, "export SRUN_CPUS_PER_TASK=4; exec ddmin --slurm -j3");
  }
}
