package dev.ddmin.cli.option;

import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.file.Revisions;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.remote.Localhost;
import dev.ddmin.oracle.remote.Route;
import dev.ddmin.oracle.remote.Slurm;
import dev.ddmin.oracle.remote.Ssh;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The options that say on which machines the oracle runs. */
public final class WorkerOptions {
  @Option(
      names = "--worker",
      paramLabel = "HOST[=SLOTS]",
      description = "Run the oracle there, through ssh; localhost is here. Repeatable.")
  private List<String> workers = new ArrayList<>();

  @Option(names = "--slurm", description = "Make each run an srun step; -j of them at once.")
  private boolean slurm;

  void validate() {
    if (slurm && !workers.isEmpty()) {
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
  public void check(OracleOptions oracle, Input input) {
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
    // No shell tells these from an exit status.
    Map.of("SIGINT", 130, "SIGPIPE", 141)
        .forEach(
            (signal, status) -> {
              if (oracle.failure.expectation().startsWith(signal)) {
                throw Problem.usage(
                    flag
                        + " does not work with --signal "
                        + signal
                        + "; use --exit-code "
                        + status);
              }
            });
    String client = slurm ? "srun" : "ssh";
    if (!OracleOptions.canStart(client)) {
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
    for (String worker : workers) {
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
