package dev.ddmin.oracle;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.process.Volumes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Writes out what is left of a file tree. An unchanged file keeps its time, so that {@code make}
 * rebuilds just what a change calls for.
 */
public final class TreeContents {
  private static final int WORTH_CLONING = 1 << 16;

  private final FileTree original;
  private final Map<String, FileTime> times;
  private final Map<String, Path> masters = new HashMap<>();

  public TreeContents(FileTree original, Map<String, FileTime> times) {
    this.original = original;
    this.times = times;
  }

  /**
   * Fills an empty directory.
   *
   * @param scratch where to keep a master of each large file, of which the tree then gets a clone
   */
  public void write(FileTree tree, Path root, Optional<Path> scratch) throws IOException {
    Deque<String> directories = new ArrayDeque<>();
    for (Map.Entry<String, Entry> named : tree.entries().entrySet()) {
      if (named.getValue().kind() == Kind.DIRECTORY) {
        Files.createDirectory(root.resolve(named.getKey()));
        directories.push(named.getKey());
      } else {
        create(named.getKey(), named.getValue(), root.resolve(named.getKey()), scratch);
      }
    }
    // Last, since a mode may forbid writing.
    for (String name : directories) {
      Files.setAttribute(root.resolve(name), "unix:mode", tree.entry(name).mode());
    }
  }

  /** Makes one entry at a path where there is nothing. */
  public void create(String name, Entry entry, Path path, Optional<Path> scratch)
      throws IOException {
    if (entry.kind() == Kind.LINK) {
      Files.createSymbolicLink(path, Path.of(entry.content().toString()));
      return;
    }
    if (entry.kind() == Kind.DIRECTORY) {
      Files.createDirectory(path);
    } else {
      Bytes content = entry.content();
      boolean unchanged = content.equals(original.content(name));
      boolean clones = unchanged && scratch.isPresent() && content.length() >= WORTH_CLONING;
      Files.createFile(path);
      if (!clones || !Volumes.fill(path, master(name, scratch.orElseThrow()), content.length())) {
        fill(path, content);
      }
      if (unchanged) {
        Files.setLastModifiedTime(path, times.get(name));
      }
    }
    Files.setAttribute(path, "unix:mode", entry.mode());
  }

  private synchronized Path master(String name, Path scratch) throws IOException {
    Path master = masters.get(name);
    if (master == null) {
      master = scratch.resolve("master-" + masters.size());
      fill(master, original.content(name));
      masters.put(name, master);
    }
    return master;
  }

  private static void fill(Path path, Bytes content) throws IOException {
    try (OutputStream out = Files.newOutputStream(path)) {
      content.writeTo(out);
    }
  }
}
