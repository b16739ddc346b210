package dev.ddmin.oracle;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A directory that holds one file tree after another. Only what differs is written again, and what
 * runs have added stays, so a build in it is incremental. Nothing is written through a link.
 */
final class WorkTree {
  private static final Entry ROOT = new Entry(Kind.DIRECTORY, 0755, Bytes.EMPTY);

  /** What was put at a path, and how that looked, to tell whether a run has meddled with it. */
  private record Written(Entry entry, List<Object> look) {}

  private final Path root;
  // A directory sorts before what is in it, so each is known to be no link before it is entered.
  private final SortedMap<String, Written> written = new TreeMap<>();

  WorkTree(Path root) {
    this.root = root;
  }

  Path root() {
    return root;
  }

  void write(FileTree tree) throws IOException {
    SortedMap<String, Entry> wanted = new TreeMap<>(tree.entries());
    wanted.put("", ROOT);
    for (Iterator<Map.Entry<String, Written>> all = written.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<String, Written> old = all.next();
      Path path = root.resolve(old.getKey());
      if (!old.getValue().entry.equals(wanted.get(old.getKey()))
          || !look(path).equals(Optional.of(old.getValue().look))) {
        remove(path);
        all.remove();
      }
    }
    for (Map.Entry<String, Entry> named : wanted.entrySet()) {
      if (!written.containsKey(named.getKey())) {
        Path path = root.resolve(named.getKey());
        remove(path);
        create(path, named.getValue());
        written.put(named.getKey(), new Written(named.getValue(), look(path).orElseThrow()));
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

  private static void remove(Path path) {
    Scratch.remove(path);
    // Python trusts its cache if the size and the second are the same, as they often are here.
    if (path.toString().endsWith(".py")) {
      Scratch.remove(path.resolveSibling("__pycache__"));
    }
  }

  private static void create(Path path, Entry entry) throws IOException {
    switch (entry.kind()) {
      case LINK -> Files.createSymbolicLink(path, Path.of(entry.content().toString()));
      case DIRECTORY ->
          Files.setPosixFilePermissions(Files.createDirectory(path), bits(entry.mode() | 0700));
      case FILE -> {
        try (OutputStream out = Files.newOutputStream(path, CREATE_NEW)) {
          entry.content().writeTo(out);
        }
        // The kernel's own stamps are coarse, and could make this as old as the last build.
        Files.setLastModifiedTime(path, FileTime.from(Instant.now()));
        Files.setPosixFilePermissions(path, bits(entry.mode()));
      }
    }
  }

  private static Optional<List<Object>> look(Path path) {
    try {
      PosixFileAttributes seen =
          Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
      return Optional.of(
          seen.isDirectory()
              ? List.of(seen.permissions())
              : List.of(seen.permissions(), seen.size(), seen.lastModifiedTime(), seen.fileKey()));
    } catch (IOException gone) {
      return Optional.empty();
    }
  }

  private static Set<PosixFilePermission> bits(int mode) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < 9; i++) {
      letters.append((mode & (0400 >> i)) == 0 ? '-' : "rwx".charAt(i % 3));
    }
    return PosixFilePermissions.fromString(letters.toString());
  }
}
