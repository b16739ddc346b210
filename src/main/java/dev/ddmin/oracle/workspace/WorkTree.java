package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A directory that holds one file tree after another. Only what differs is written again, and what
 * runs have added stays, so a build in it is incremental. Nothing is written through a link.
 */
final class WorkTree {
  /** What was put at a path, and how that looked, to tell whether a run has meddled with it. */
  private record Written(Entry entry, Map<String, Object> look) {}

  private final Path root;
  // A directory sorts before what is in it, so each is known to be no link before it is entered.
  private final SortedMap<String, Written> written = new TreeMap<>();

  private Map<String, Entry> attributes = Map.of();

  WorkTree(Path root) {
    this.root = root;
  }

  Path root() {
    return root;
  }

  void write(FileTree tree, TreeLayout.Finisher finisher) throws IOException {
    SortedMap<String, Entry> wanted = new TreeMap<>(tree.entries());
    wanted.put("", FileTree.PLAIN_DIRECTORY);
    removeOutdated(wanted);
    Map<String, Entry> fresh = new HashMap<>();
    Deque<Map.Entry<String, Entry>> restricted = new ArrayDeque<>();
    for (Map.Entry<String, Entry> named : wanted.entrySet()) {
      Entry entry = named.getValue();
      if (!written.containsKey(named.getKey())) {
        Path path = root.resolve(named.getKey());
        remove(path, wanted);
        create(path, entry);
        fresh.put(named.getKey(), entry);
      }
      if (entry.isDirectory() && (~entry.mode() & Disk.OWNERS_RIGHTS) != 0) {
        restricted.push(named);
      }
    }
    finisher.finish(root, fresh.keySet());
    fresh.forEach(
        (name, entry) ->
            written.put(name, new Written(entry, look(root.resolve(name)).orElseThrow())));
    for (Map.Entry<String, Entry> directory : restricted) {
      Disk.setMode(root.resolve(directory.getKey()), directory.getValue().mode());
    }
  }

  private void removeOutdated(Map<String, Entry> wanted) throws IOException {
    // They say how git converts the other files.
    Map<String, Entry> rules = new HashMap<>(wanted);
    rules.keySet().removeIf(name -> !name.endsWith(".gitattributes"));
    boolean keepsFiles = rules.equals(attributes);
    attributes = rules;
    for (Iterator<Map.Entry<String, Written>> all = written.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<String, Written> old = all.next();
      Path path = root.resolve(old.getKey());
      Entry entry = wanted.get(old.getKey());
      if (entry != null
          && entry.isDirectory()
          && old.getValue().entry.isDirectory()
          && Files.isDirectory(path, NOFOLLOW_LINKS)) {
        Disk.setMode(path, entry.mode() | Disk.OWNERS_RIGHTS);
      } else if (!keepsFiles
          || !old.getValue().entry.equals(entry)
          || !look(path).equals(Optional.of(old.getValue().look))) {
        remove(path, wanted);
        all.remove();
      }
    }
  }

  /** Removes the files that were changed since then: a killed build leaves them half written. */
  void rollBack(Instant start) throws IOException {
    try (Stream<Path> touched =
        Files.find(
            root,
            Integer.MAX_VALUE,
            (path, seen) ->
                seen.isRegularFile() && !seen.lastModifiedTime().toInstant().isBefore(start))) {
      touched.toList().forEach(Scratch::remove);
    }
  }

  /** Frees the memory that only another {@link #write} would need. */
  void freeze() {
    written.clear();
  }

  private void remove(Path path, Map<String, Entry> wanted) throws IOException {
    Scratch.remove(path);
    // Python trusts its cache if the size and the second are the same, as they often are here.
    Path cache = path.resolveSibling("__pycache__");
    if (path.toString().endsWith(".py") && Files.isDirectory(cache, NOFOLLOW_LINKS)) {
      String stem = path.toFile().getName().replaceFirst("py$", "");
      try (Stream<Path> compiled = Files.list(cache)) {
        compiled
            .filter(file -> file.toFile().getName().startsWith(stem))
            .filter(file -> !wanted.containsKey(root.relativize(file).toString()))
            .toList()
            .forEach(Scratch::remove);
      }
    }
  }

  private static void create(Path path, Entry entry) throws IOException {
    switch (entry.kind()) {
      case LINK -> Disk.createLink(path, entry.content());
      case DIRECTORY ->
          Disk.setMode(Files.createDirectory(path), entry.mode() | Disk.OWNERS_RIGHTS);
      case FILE -> {
        Disk.createFile(path, entry.content());
        // The kernel's own stamps are coarse, and could make this as old as the last build.
        Files.setLastModifiedTime(path, FileTime.from(Instant.now()));
        Disk.setMode(path, entry.mode());
      }
    }
  }

  private static Optional<Map<String, Object>> look(Path path) {
    try {
      return Optional.of(
          Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ino", NOFOLLOW_LINKS));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }
}
