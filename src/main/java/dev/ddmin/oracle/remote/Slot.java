package dev.ddmin.oracle.remote;

import dev.ddmin.oracle.Machine;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A shell on a worker, with room for one run at a time. It keeps the latest that was set up. */
final class Slot {
  /**
   * A candidate that is ready to be sent.
   *
   * @param site where it lay when it was packed
   */
  record Cargo(Object candidate, Site site, Path archive) {}

  private record Build(Object candidate, Path directory) {}

  final Worker worker;
  final Link link;
  private final OracleFiles files;
  private final OracleFiles.Depot depot;
  private final boolean hasCwd;
  // Names of one length, since the length of a path can move a crash.
  private long runs = 10_000_000;
  private @Nullable Build build;

  /**
   * Takes over a link.
   *
   * @param hasCwd whether commands run in a directory that they share, and not in their site
   */
  Slot(Worker worker, Link link, OracleFiles files, OracleFiles.Depot depot, boolean hasCwd) {
    this.worker = worker;
    this.link = link;
    this.files = files;
    this.depot = depot;
    this.hasCwd = hasCwd;
  }

  /** The name of its machine. */
  String place() {
    return worker.route.place(link);
  }

  Machine machine(double slowness) {
    return new RemoteMachine(link, depot, slowness);
  }

  boolean hasCwd() {
    return hasCwd;
  }

  boolean isOpen() {
    return link.isOpen() && depot.link().isOpen();
  }

  boolean hasSetUp(Object candidate) {
    return build != null && build.candidate.equals(candidate);
  }

  WorkspaceProvider.Workspace lend(Cargo cargo) throws IOException, InterruptedException {
    Optional<Build> kept = Optional.ofNullable(build).filter(any -> hasSetUp(cargo.candidate));
    Lease lease =
        new Lease(cargo, kept.map(Build::directory).orElse(link.home().resolve("" + ++runs)));
    if (kept.isPresent()) {
      link.tell(Link.order("cp", "-RPp", shelf() + "/.", link.home()));
    } else {
      lease.fill();
    }
    return lease;
  }

  private Path shelf() {
    return link.home().resolve("build");
  }

  private final class Lease implements WorkspaceProvider.Workspace {
    private final Cargo cargo;
    private final Path directory;
    private final Path temp;

    Lease(Cargo cargo, Path directory) {
      this.cargo = cargo;
      this.directory = directory;
      temp = Path.of(directory + ".tmp");
    }

    void fill() throws IOException, InterruptedException {
      link.tell(Link.order("mkdir", "-p", directory, temp));
      files.unpack(depot, link, directory);
      link.send(cargo.archive, directory);
    }

    @Override
    public Site site() {
      Site packed = cargo.site;
      return new Site(
          directory,
          temp,
          packed.arguments().stream().map(this::moved).toList(),
          Path.of(moved(packed.input().toString())),
          packed.prefersUsersFiles(),
          packed.places());
    }

    @Override
    public void reset() throws IOException, InterruptedException {
      close();
      fill();
    }

    @Override
    public boolean isSetUp() {
      return hasSetUp(cargo.candidate);
    }

    @Override
    public void markSetUp() throws IOException {
      build = null;
      if (hasCwd || !worker.route.reusesLinks()) {
        return;
      }
      link.tell(Link.order("remove", shelf()) + " && " + Link.order("mkdir", shelf()));
      try {
        // What cannot be copied only costs another build.
        if (link.ask("cp", "-RPp", directory, temp, shelf())) {
          build = new Build(cargo.candidate, directory);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    @Override
    public void close() {
      link.tell(Link.order("remove", directory, temp));
    }

    private String moved(String word) {
      return word.replace(cargo.site.directory().toString(), directory.toString());
    }
  }
}
