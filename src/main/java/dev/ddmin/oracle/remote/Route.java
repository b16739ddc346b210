package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A way to start shells on a worker, which may be a whole cluster. Many threads call it. */
public abstract sealed class Route permits Localhost, Ssh, Slurm {
  static final String SHELL = "/bin/sh";

  final String name;
  // Without a number, as many as it has processors.
  final OptionalInt slots;

  Route(String name, OptionalInt slots) {
    this.name = name;
    this.slots = slots;
  }

  /** Returns when the shell has answered. */
  abstract Link open(Links links) throws IOException, InterruptedException;

  /** Whether it may lead to several machines. */
  boolean isCluster() {
    return false;
  }

  /** A shell on none of these machines, if it is worth looking for one. */
  Optional<Link> openElsewhere(List<String> places, Links links)
      throws IOException, InterruptedException {
    return Optional.empty();
  }

  /** What to add when a machine lacks the failure that was learned on another. */
  String advice(String origin) {
    return "\nThe failure was learned on "
        + origin
        + ". If that is the odd one, name another worker first, or add --worker localhost.";
  }

  /** A shell to hold the oracle's files for all on this link's machine, if one can be had. */
  Optional<Link> openBeside(Link link, Links links) throws IOException, InterruptedException {
    return Optional.of(open(links));
  }

  /** Whether a shell serves one run after another. */
  boolean reusesLinks() {
    return true;
  }

  /** The name of the machine that a link leads to. */
  String place(Link link) {
    return name;
  }

  /** Keeps new links away from a machine. It is false if the route has no other. */
  boolean avoid(String place) {
    return false;
  }
}
