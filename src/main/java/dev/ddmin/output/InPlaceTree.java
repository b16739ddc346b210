package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.oracle.workspace.Disk;
import dev.ddmin.oracle.workspace.TreeContents;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The input's own files, replaced one by one. All else among them, like {@code .git}, stays. */
public final class InPlaceTree implements Sink<FileTree> {
  private final Path root;
  private final TreeContents contents;
  private FileTree present;

  public InPlaceTree(Path root, FileTree present, TreeContents contents) {
    this.root = root;
    this.present = present;
    this.contents = contents;
  }

  @Override
  public Path path() {
    return root;
  }

  @Override
  public Path draft() {
    return root.resolve(Sink.super.draft().getFileName());
  }

  @Override
  public void write(FileTree tree) throws IOException {
    for (String name : new TreeSet<>(present.entries().keySet()).descendingSet()) {
      Path path = root.resolve(name);
      try {
        if (!tree.entries().containsKey(name) && Files.exists(path, NOFOLLOW_LINKS)) {
          Disk.within(path.resolveSibling(""), () -> Files.delete(path));
        }
      } catch (DirectoryNotEmptyException ignored) {
        // It holds something that is no part of the input.
      }
    }
    for (Map.Entry<String, Entry> named : tree.entries().entrySet()) {
      Path path = root.resolve(named.getKey());
      boolean isThere =
          named.getValue().kind() == Kind.DIRECTORY
              ? Files.isDirectory(path)
              : named.getValue().equals(present.entries().get(named.getKey()));
      if (!isThere) {
        Disk.within(path.resolveSibling(""), () -> put(named.getKey(), named.getValue(), path));
      }
    }
    present = tree;
  }

  private void put(String name, Entry entry, Path path) throws IOException {
    // A read-only directory could not be moved, and an empty one needs no draft.
    contents.create(name, entry, entry.isDirectory() ? path : draft(), Optional.empty());
    if (!entry.isDirectory()) {
      Files.move(draft(), path, ATOMIC_MOVE);
    }
  }
}
