package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.util.Optional;

/** What is known of one machine, whichever link leads there. */
final class MachineState {
  volatile boolean rejected;
  private Optional<OracleFiles.Depot> depot = Optional.empty();

  /** The oracle's files on this machine. They are sent only if no shell there still holds them. */
  OracleFiles.Depot depot(OracleFiles files, Route route, Link link, Links links)
      throws IOException, InterruptedException {
    synchronized (this) {
      if (depot.filter(known -> known.link().isOpen()).isEmpty()) {
        Optional<Link> keeper = route.openBeside(link, links);
        depot = keeper.isPresent() ? Optional.of(files.deliver(keeper.get())) : Optional.empty();
      }
      if (depot.isPresent()) {
        return depot.get();
      }
    }
    return files.deliver(link);
  }
}
