package dev.ddmin.oracle.remote;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  private static final boolean IN_JOB = System.getenv("SLURM_JOB_ID") != null;
  // The shell of salloc may be a step too, with a ten-digit number. That one holds no processors.
  private static final boolean IN_STEP =
      System.getenv().getOrDefault("SLURM_STEP_ID", "").matches("\\d{1,9}");
  // When so many nodes lack the failure, the fault is taken to be the oracle's.
  private static final int NODES_ASKED = 4;
  private static final int QUIET_SECONDS = 5;

  private final Set<String> avoided = new ConcurrentSkipListSet<>();
  private final int steps;
  private final Consumer<String> notices;
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicBoolean toldOfWait = new AtomicBoolean();
  private @Nullable List<String> share;

  public Slurm(int steps, Consumer<String> notices) {
    super("Slurm", OptionalInt.of(steps));
    this.steps = steps;
    this.notices = notices;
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
    return open(links, List.of(), List.of());
  }

  @Override
  boolean isCluster() {
    return true;
  }

  @Override
  Optional<Link> openElsewhere(List<String> places, Links links)
      throws IOException, InterruptedException {
    return places.size() < NODES_ASKED
        ? Optional.of(open(links, places, List.of("--immediate=20")))
        : Optional.empty();
  }

  @Override
  String advice(String origin) {
    return "\nThe failure was learned on " + origin + ". If that is the odd one, allocate others.";
  }

  private Link open(Links links, List<String> passedOver, List<String> more)
      throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(more);
    options.add("--cpus-per-task=" + System.getenv().getOrDefault("SRUN_CPUS_PER_TASK", "1"));
    options.addAll(share(links));
    if (IN_STEP) {
      // The step that ddmin is in holds the processors until ddmin ends.
      options.add("--overlap");
    }
    Set<String> excluded = new TreeSet<>(avoided);
    excluded.addAll(passedOver);
    if (!excluded.isEmpty()) {
      options.add("--exclude=" + String.join(",", excluded));
    }
    Future<?> reminder =
        CompletableFuture.runAsync(
            this::tellOfWait, CompletableFuture.delayedExecutor(QUIET_SECONDS, SECONDS));
    try {
      Link link = step(links, options);
      running.incrementAndGet();
      var unused = link.end().thenRun(running::decrementAndGet);
      return link;
    } finally {
      reminder.cancel(false);
    }
  }

  /**
   * The option that gives a run its share of the allocation's GRES, unless the user has set that.
   */
  private synchronized List<String> share(Links links) throws InterruptedException {
    if (share == null) {
      String job = System.getenv("SLURM_JOB_ID");
      Gres gres =
          job == null || System.getenv("SLURM_GRES") != null
              ? Gres.NONE
              : Gres.parse(
                  links.ask(List.of("scontrol", "--details", "show", "job", job)).orElse(""));
      share = gres.shareAmong(steps, Optional.ofNullable(System.getenv("SLURM_GPUS_PER_TASK")));
      gres.scarceFor(steps)
          .filter(any -> !IN_STEP)
          .ifPresent(
              scarce ->
                  notices.accept(
                      "the allocation has only "
                          + scarce
                          + ", and each run takes one, so fewer than "
                          + steps
                          + " run at once. If the test needs none, set SLURM_GRES=none"));
    }
    return share;
  }

  private void tellOfWait() {
    if (running.get() == 0 && !toldOfWait.getAndSet(true)) {
      notices.accept("waiting for Slurm to start a run; squeue shows what is ahead of it");
    }
  }

  /** Only within an allocation is there a step that takes no processor from the runs. */
  @Override
  Optional<Link> openBeside(Link link, Links links) throws IOException, InterruptedException {
    List<String> options = new ArrayList<>(share(links));
    options.addAll(List.of("--overlap", "--cpus-per-task=1", "--nodelist=" + link.node()));
    return IN_JOB ? Optional.of(step(links, options)) : Optional.empty();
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

  private Link step(Links links, List<String> options) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(List.of("srun", "--quiet", "--job-name=ddmin"));
    // Without --exact, a step takes the whole allocation. The node may lack our directory.
    words.addAll(List.of("--nodes=1", "--ntasks=1", "--exact", "--mpi=none", "--chdir=/"));
    if (IN_JOB
        && Stream.of("SLURM_MEM_PER_CPU", "SLURM_MEM_PER_GPU")
            .noneMatch(System.getenv()::containsKey)) {
      // A step may then use the job's memory, and does not keep it from the others.
      words.add("--mem=0");
    }
    words.addAll(options);
    words.add(SHELL);
    boolean asksForGres =
        !share(links).isEmpty() || (IN_JOB && System.getenv("SLURM_GRES") != null);
    Predicate<String> dropped =
        variable -> isUnfit(variable) || (asksForGres && Gres.INHERITED.contains(variable));
    return links.open(words, variables -> variables.keySet().removeIf(dropped), Link.FOREVER);
  }

  /** A step passes on which processors it is bound to, and ours may get others. */
  private static boolean isUnfit(String variable) {
    return REDIRECTING.contains(variable) || (IN_STEP && variable.startsWith("SLURM_CPU_BIND"));
  }
}
