package dev.ddmin.oracle.remote;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The generic resources of a Slurm job, such as GPUs. A step takes all of them unless it asks for
 * fewer, and the next then waits for it.
 *
 * @param totals how many there are of each name, on all nodes together
 */
record Gres(SortedMap<String, Long> totals, int nodes) {
  static final Gres NONE = new Gres(new TreeMap<>(), 1);

  // What salloc and sbatch pass on of the job's request, which srun would ask for again.
  static final Set<String> INHERITED =
      Set.of("SLURM_GPUS", "SLURM_GPUS_PER_NODE", "SLURM_GPUS_PER_SOCKET", "SLURM_GPUS_PER_TASK");

  private static final Pattern LIST = Pattern.compile("(?m)^\\s*JOB_GRES=(\\S+)");
  private static final Pattern NODES = Pattern.compile("(?m)^\\s*NumNodes=([1-9]\\d{0,5})");
  // As in gpu:a100:4 or bandwidth:2G.
  private static final Pattern ITEM = Pattern.compile("([^:]+):(?:.*:)?([1-9]\\d{0,8})([KMG]?)");

  /** From what {@code scontrol --details show job} prints. */
  static Gres parse(String job) {
    SortedMap<String, Long> totals = new TreeMap<>();
    Matcher list = LIST.matcher(job);
    for (String text : list.find() ? list.group(1).split(",", -1) : new String[0]) {
      Matcher item = ITEM.matcher(text);
      if (item.matches()) {
        int power = item.group(3).isEmpty() ? 0 : 1 + "KMG".indexOf(item.group(3));
        totals.merge(item.group(1), Long.parseLong(item.group(2)) << (10 * power), Long::sum);
      }
    }
    Matcher nodes = NODES.matcher(job);
    return new Gres(totals, nodes.find() ? Integer.parseInt(nodes.group(1)) : 1);
  }

  /** The option that gives each of so many steps its share, or the GPUs that a task is to have. */
  List<String> shareAmong(int steps, Optional<String> gpusPerTask) {
    int stepsOnANode = (steps + nodes - 1) / nodes;
    List<String> shares = new ArrayList<>();
    totals.forEach(
        (name, total) -> {
          String even = Long.toString(Math.max(1, total / nodes / stepsOnANode));
          shares.add(name + ":" + gpusPerTask.filter(any -> name.equals("gpu")).orElse(even));
        });
    return shares.isEmpty() ? List.of() : List.of("--gres=" + String.join(",", shares));
  }

  /** What there is too little of for so many steps at once, as in {@code gpu:2}. */
  Optional<String> scarceFor(int steps) {
    return totals.entrySet().stream()
        .filter(each -> each.getValue() < steps)
        .min(Map.Entry.comparingByValue())
        .map(each -> each.getKey() + ":" + each.getValue());
  }
}
