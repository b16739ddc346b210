package dev.ddmin.oracle.remote;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * The oracle's programs and helpers, packed to be sent to each machine once. There they lie to each
 * other as they do here, so that a script finds the helper beside it.
 */
public final class OracleFiles {
  private static final Path TOP = Path.of("files");

  private final List<Path> programs;
  private final Map<Path, Path> helpers = new HashMap<>();
  private final PathLinks ways = new PathLinks();
  private final Predicate<Path> skipped;
  private final Path archive;

  /**
   * The files on a machine, for as long as the link that they came through is open.
   *
   * @param programs where each of the user's is there
   */
  record Depot(Link link, Map<Path, Path> programs) {
    Path home() {
      return link.home();
    }

    String locate(String word) {
      Path place = word.startsWith("/") ? programs.get(Path.of(word).normalize()) : null;
      return place == null ? word : place.toString();
    }
  }

  /**
   * Packs them.
   *
   * @param programs as absolute paths
   * @param helpers where each goes in a run's directory, and its real path
   * @param names the helpers as the user wrote them
   * @param skipped what a helper directory may hold and must not bring, such as the input
   */
  public OracleFiles(
      List<Path> programs,
      Map<Path, Path> helpers,
      List<Path> names,
      Predicate<Path> skipped,
      Path archive)
      throws IOException {
    this.programs = programs;
    this.skipped = skipped;
    this.archive = archive;
    this.helpers.putAll(helpers);
    this.helpers.values().removeIf(skipped);
    try (TarWriter tar = new TarWriter(archive, true)) {
      for (Path helper : this.helpers.values()) {
        tar.add(helper, name(helper), skipped);
      }
      for (Path program : programs) {
        tar.add(program.toRealPath(), name(program.toRealPath()), path -> false);
        ways.add(program);
      }
    }
    for (Path name : names) {
      ways.add(name.toAbsolutePath());
    }
  }

  Depot deliver(Link link) throws IOException, InterruptedException {
    if (!programs.isEmpty() || !helpers.isEmpty()) {
      link.send(archive, link.home());
    }
    pave(link);
    Map<Path, Path> places = new HashMap<>();
    for (Path program : programs) {
      // By the user's name for it, since a program may act on its name or look beside that.
      Path copy = link.home().resolve(name(program));
      // On a shared file system it runs where it is, with all that it finds from there.
      places.put(program.normalize(), link.ask("cmp", "-s", program, copy) ? program : copy);
    }
    return new Depot(link, places);
  }

  /** Makes the user's names lead to the copies. */
  private void pave(Link link) throws WorkerLost, InterruptedException {
    for (Path directory : ways.directories) {
      link.tell(Link.order("mkdir", "-p", link.home().resolve(name(directory))));
    }
    // A link may lead through one that was met after it, so the last comes first.
    List<Path> links = new ArrayList<>(ways.links.keySet());
    Collections.reverse(links);
    for (Path path : links) {
      Path target = Objects.requireNonNull(ways.links.get(path));
      Path copy = link.home().resolve(name(target));
      if (target.isAbsolute() && !link.ask("cmp", "-s", target, copy)) {
        target = copy;
      }
      if (!link.ask("ln", "-sfn", "--", target, link.home().resolve(name(path)))) {
        throw link.abandon("it cannot make a symbolic link for " + path);
      }
    }
  }

  /** Has the helpers copied into a run's directory. */
  void unpack(Depot depot, Link link, Path directory) {
    helpers.forEach(
        (place, helper) -> {
          Path source = depot.home().resolve(name(helper));
          Path target = directory.resolve(place);
          boolean whole = Files.isDirectory(helper);
          Path parent = whole ? target : target.resolve("..").normalize();
          if (!parent.equals(directory)) {
            link.tell(Link.order("mkdir", "-p", parent));
          }
          link.tell(Link.order("cp", "-RPpf", whole ? source + "/." : source, target));
        });
  }

  /** Whether a file of a site here is a copy of a helper's, and so need not be sent. */
  boolean supplies(Path directory, Path file) {
    Path name = directory.relativize(file);
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && helpers.entrySet().stream()
            .filter(helper -> name.startsWith(helper.getKey()))
            .map(helper -> helper.getValue().resolve(helper.getKey().relativize(name)))
            .filter(source -> !skipped.test(source))
            .anyMatch(source -> isCopy(source, file));
  }

  private static boolean isCopy(Path source, Path file) {
    return source.toFile().length() == file.toFile().length()
        && source.toFile().lastModified() == file.toFile().lastModified();
  }

  private static Path name(Path file) {
    return Path.of(TOP + file.toString());
  }
}
