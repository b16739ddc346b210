package dev.ddmin.oracle.nearby;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.input.BuildProducts;
import dev.ddmin.oracle.Tracer;
import dev.ddmin.process.seccomp.Access;
import dev.ddmin.process.seccomp.Access.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives a run each of the user's files at the moment that it looks for it, and notes the use. */
final class Provision extends Tracer {
  static final long MAX_BYTES = 1L << 30;
  // For files that are only listed and looked at, as by "ls -l".
  private static final long MAX_LISTED_BYTES = 64 << 20;
  private static final int MAX_LISTED = 50_000;

  private final Surroundings surroundings;
  private final Predicate<Path> withheld;
  private final SortedMap<Path, NearbyFile> given = new TreeMap<>();
  // What a listing has shown. Until it is looked up, it is an empty file or directory.
  private final Set<Path> shown = new HashSet<>();
  private final Set<Path> placeholders = new HashSet<>();
  private final Set<Path> listed = new HashSet<>();
  private final Set<Path> read = new HashSet<>();
  private final Set<Path> askedFor = new HashSet<>();
  private final Set<Path> replaced = new HashSet<>();
  private final List<Path> tooLarge = new ArrayList<>();
  private long bytes;

  Provision(Surroundings surroundings, Predicate<Path> withheld) {
    this.surroundings = surroundings;
    this.withheld = withheld;
  }

  /** Whether such an access depends on what was there before the run. */
  static boolean needsOld(Kind kind) {
    return !kind.writes() || kind == Kind.UPDATE || kind == Kind.APPEND;
  }

  /** All that the run used, which excludes what it replaced unread, such as an old a.out. */
  synchronized SortedMap<Path, NearbyFile> used() {
    SortedMap<Path, NearbyFile> used = new TreeMap<>(given);
    // Where it opened nothing, the names themselves are what it was after.
    for (Path place : placeholders) {
      Path directory = place.getParent();
      if (directory != null && read.stream().noneMatch(file -> file.startsWith(directory))) {
        surroundings
            .find(place)
            .filter(file -> (bytes += file.size()) <= MAX_LISTED_BYTES)
            .ifPresent(file -> used.put(place, file));
      }
    }
    used.keySet().removeIf(place -> isReplaced(place) && !read.contains(place));
    return used;
  }

  /** Whether the run read this, and not just as "grep -r ." reads whatever there is. */
  synchronized boolean wasAskedFor(Path place) {
    return askedFor.contains(place);
  }

  /** The object files that the run was given, and if make was at work, all that is compiled. */
  synchronized Set<Path> built() {
    boolean makes = read.stream().anyMatch(place -> BuildProducts.isMakefile(place.toString()));
    return given.entrySet().stream()
        .filter(
            file ->
                file.getKey().toString().endsWith(".o")
                    || (makes
                        && !BuildProducts.isLibrary(file.getKey().toString())
                        && file.getValue().isElf()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toCollection(HashSet::new));
  }

  synchronized List<Path> tooLarge() {
    return List.copyOf(tooLarge);
  }

  @Override
  protected void visit(Access step, Path directory) {
    Path depth = surroundings.depth();
    Path top = directory;
    for (int i = 0; !depth.equals(Surroundings.TOP) && i < depth.getNameCount(); i++) {
      top = top.resolveSibling("");
    }
    if (!step.path().startsWith(top)) {
      return;
    }
    Path place = directory.relativize(step.path());
    try {
      if (step.kind().writes()) {
        unlink(place, step);
      }
      if (needsOld(step.kind())) {
        give(place, step);
      } else if (placeholders.remove(place) || step.kind() != Kind.CREATE) {
        replaced.add(place);
      }
      if (step.kind() == Kind.LIST && (!place.startsWith("..") || given.containsKey(place))) {
        show(place, directory);
      }
    } catch (IOException unreadable) {
      // The run finds nothing there, and would have got no further by hand.
    }
  }

  private void give(Path place, Access step) throws IOException {
    if (isReplaced(place)) {
      return;
    }
    boolean isPlaceholder = placeholders.contains(place);
    boolean opens = step.kind() != Kind.STAT && step.kind() != Kind.APPEND;
    if (isPlaceholder || !Files.exists(step.path(), NOFOLLOW_LINKS)) {
      Optional<NearbyFile> file = surroundings.find(place);
      long more = file.isEmpty() || given.containsKey(place) ? 0 : file.get().size();
      long limit = isPlaceholder && !opens && more > 0 ? MAX_LISTED_BYTES : MAX_BYTES;
      if (file.isPresent() && bytes + more <= limit) {
        bytes += more;
        placeholders.remove(place);
        Files.deleteIfExists(step.path());
        file.get().create(step.path());
        given.put(place, file.get());
      } else if (file.isPresent() && opens) {
        tooLarge.add(file.get().source());
      }
    }
    NearbyFile file = given.get(place);
    if (file != null && opens && !Files.isDirectory(step.path())) {
      read.add(place);
      // An interpreter lists directories too, but then opens a module by its absolute path.
      if (!step.relative() || !shown.contains(place.getName(0))) {
        askedFor.add(place);
      }
    }
  }

  /** A program that the run writes to after all must be a copy. */
  private void unlink(Path place, Access step) throws IOException {
    NearbyFile file = given.get(place);
    if (file != null && !file.copied().equals(file)) {
      Files.deleteIfExists(step.path());
      file.copied().create(step.path());
      given.put(place, file.copied());
    }
  }

  private void show(Path place, Path directory) throws IOException {
    if (isReplaced(place) || !listed.add(place)) {
      return;
    }
    if (shown.size() >= MAX_LISTED) {
      tooLarge.add(place);
      return;
    }
    for (Path entry : surroundings.list(place)) {
      Path path = directory.resolve(entry).normalize();
      Optional<NearbyFile> file =
          isReplaced(entry) || Files.exists(path, NOFOLLOW_LINKS)
              ? Optional.empty()
              : surroundings.find(entry);
      if (file.isPresent()) {
        if (file.get().kind() == NearbyFile.Kind.DIRECTORY) {
          Files.createDirectory(path);
        } else {
          Files.createFile(path);
        }
        shown.add(entry);
        placeholders.add(entry);
      }
    }
  }

  private boolean isReplaced(Path place) {
    return withheld.test(place)
        || Stream.iterate(place, Objects::nonNull, Path::getParent).anyMatch(replaced::contains);
  }
}
