package dev.ddmin.oracle.remote;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What a pool knows of one route. The pool's lock guards it. */
final class Worker {
  final Route route;
  final Set<Slot> slots = new HashSet<>();
  // One, until a first slot has shown that it works.
  int capacity = 1;
  int opening;
  boolean reached;
  boolean shrunk;
  Optional<String> dropped = Optional.empty();

  Worker(Route route) {
    this.route = route;
  }

  int room() {
    return dropped.isPresent() ? 0 : capacity - opening - slots.size();
  }
}
