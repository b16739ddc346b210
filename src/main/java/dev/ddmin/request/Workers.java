package dev.ddmin.request;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.remote.Localhost;
import dev.ddmin.oracle.remote.Route;
import dev.ddmin.oracle.remote.Slurm;
import dev.ddmin.oracle.remote.Ssh;
import dev.ddmin.process.Exit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * The machines on which the oracle runs.
 *
 * @param named each as {@code HOST} or {@code HOST=SLOTS}
 */
public record Workers(List<String> named, boolean slurm) {

  // SIGINT and SIGPIPE, which no shell tells from an exit status.
  private static final List<Integer> HIDDEN_SIGNALS = List.of(2, 13);

  void validate() {
    if (slurm && !named.isEmpty()) {
      throw Problem.usage("--slurm and --worker both say where the oracle runs; drop one");
    }
    hosts();
  }

  /** Whether any run may be on another machine. */
  public boolean isRemote() {
    return slurm || hosts().keySet().stream().anyMatch(host -> !host.equals(Localhost.NAME));
  }

  /** How many runs there is room for. With hosts, that is known only once they answer. */
  int room() {
    if (!slurm && isRemote()) {
      return Integer.MAX_VALUE;
    }
    return (slurm ? Slurm.allocated() : hosts().getOrDefault(Localhost.NAME, OptionalInt.empty()))
        .orElse(Runtime.getRuntime().availableProcessors());
  }

  /** Refuses what cannot work on other machines. */
  public void check(OracleSpec oracle, Input input) {
    String flag = slurm ? "--slurm" : "--worker";
    if (input instanceof Revisions) {
      throw Problem.usage(
          flag
              + " does not work with git revisions, for bisect or isolate. Drop it, or check both"
              + " out and give isolate the two directories.");
    }
    if (oracle.limitsMemory()) {
      throw Problem.usage(flag + " does not work with --memory-limit; use ulimit in the oracle");
    }
    if (oracle.failure().slowerThan() != null) {
      throw Problem.usage(
          flag
              + " does not work with --slower-than, since workers report no processor time; compare"
              + " the times in an --oracle");
    }
    for (int signal : HIDDEN_SIGNALS) {
      if (oracle.failure().exit().equals(Optional.of(Exit.signal(signal)))) {
        throw Problem.usage(
            flag
                + " does not work with --signal "
                + Exit.signal(signal)
                + "; use --exit-code "
                + (128 + signal));
      }
    }
    String client = slurm ? "srun" : "ssh";
    if (!OracleSpec.canStart(client)) {
      throw new Problem(Reason.BAD_ORACLE, flag + " needs " + client + ", which is not on PATH");
    }
  }

  /**
   * This machine comes first, for it is where the user has seen the failure.
   *
   * @param sockets a private directory with a short path
   */
  public List<Route> routes(int jobs, Path sockets, Consumer<String> notices) {
    if (slurm) {
      return List.of(new Slurm(jobs, notices));
    }
    List<Route> routes = new ArrayList<>();
    hosts()
        .forEach(
            (host, slots) -> {
              if (host.equals(Localhost.NAME)) {
                routes.add(0, new Localhost(slots));
              } else {
                routes.add(new Ssh(host, slots, sockets.resolve("ssh" + routes.size())));
              }
            });
    return routes;
  }

  private Map<String, OptionalInt> hosts() {
    Map<String, OptionalInt> hosts = new LinkedHashMap<>();
    for (String worker : named) {
      String[] parts = worker.split("=", 2);
      if (!parts[0].matches("[^-\\s\\p{Cntrl}][^\\s\\p{Cntrl}]*")) {
        throw Problem.usage(
            "--worker '"
                + worker
                + "': a host is one word that does not start with -. Options for ssh go in"
                + " ~/.ssh/config.");
      }
      if (parts.length > 1 && !parts[1].matches("[1-9]\\d{0,3}")) {
        throw Problem.usage("--worker " + worker + ": after = comes a number from 1 to 9999");
      }
      OptionalInt slots =
          parts.length > 1 ? OptionalInt.of(Integer.parseInt(parts[1])) : OptionalInt.empty();
      if (hosts.put(parts[0], slots) != null) {
        throw Problem.usage("--worker " + parts[0] + " is given twice; write HOST=SLOTS");
      }
    }
    return hosts;
  }
}
