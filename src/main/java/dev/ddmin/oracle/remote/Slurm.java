package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Pattern;

/** An {@code srun} step for each run: of the user's allocation, or else of a job of its own. */
public final class Slurm extends Route {
  // As in 72(x2),36.
  private static final Pattern CPUS = Pattern.compile("(\\d{1,4})(?:\\(x(\\d{1,5})\\))?");
  // These would come between the shell's streams and ours.
  private static final Set<String> REDIRECTING =
      Set.of(
          "SLURM_LABELIO",
          "SLURM_UNBUFFEREDIO",
          "SLURM_STDINMODE",
          "SLURM_STDOUTMODE",
          "SLURM_STDERRMODE",
          "SRUN_INPUT",
          "SRUN_OUTPUT",
          "SRUN_ERROR");

  private final Set<String> avoided = new ConcurrentSkipListSet<>();

  public Slurm(int steps) {
    super("Slurm", OptionalInt.of(steps));
  }

  /** The processors of the user's allocation, if there is one. */
  public static OptionalInt allocated() {
    return CPUS.matcher(System.getenv().getOrDefault("SLURM_JOB_CPUS_PER_NODE", ""))
        .results()
        .mapToInt(
            nodes ->
                Integer.parseInt(nodes.group(1))
                    * (nodes.group(2) == null ? 1 : Integer.parseInt(nodes.group(2))))
        .reduce(Integer::sum);
  }

  @Override
  Link open(Links links) throws IOException, InterruptedException {
    List<String> options = new ArrayList<>();
    options.add("--cpus-per-task=" + System.getenv().getOrDefault("SRUN_CPUS_PER_TASK", "1"));
    if (!avoided.isEmpty()) {
      options.add("--exclude=" + String.join(",", avoided));
    }
    return step(links, options);
  }

  /** Only within an allocation is there a step that takes no processor from the runs. */
  @Override
  Optional<Link> openBeside(Link link, Links links) throws IOException, InterruptedException {
    return System.getenv("SLURM_JOB_ID") == null
        ? Optional.empty()
        : Optional.of(
            step(links, List.of("--overlap", "--cpus-per-task=1", "--nodelist=" + link.node())));
  }

  @Override
  boolean reusesLinks() {
    return false;
  }

  @Override
  String place(Link link) {
    return link.node();
  }

  @Override
  boolean avoid(String place) {
    avoided.add(place);
    return true;
  }

  private static Link step(Links links, List<String> options)
      throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("srun", "--quiet", "--job-name=ddmin"));
    // Without --exact, a step takes the whole allocation. The node may lack our directory.
    words.addAll(List.of("--nodes=1", "--ntasks=1", "--exact", "--mpi=none", "--chdir=/"));
    words.addAll(options);
    words.add(SHELL);
    return links.open(words, variables -> variables.keySet().removeAll(REDIRECTING), Link.FOREVER);
  }
}
