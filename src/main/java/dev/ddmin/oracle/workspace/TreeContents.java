package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Writes out what is left of a file tree. An unchanged file keeps its time, so that {@code make}
 * rebuilds just what a change calls for.
 */
public final class TreeContents {
  private static final int SET_UID = 04000;
  private static final int SET_GID = 02000;

  /** What a file of the input has beside its entry. */
  public record Origin(FileTime time, int user, int group) {}

  private final FileTree original;
  private final Map<String, Origin> origins;
  private final Map<String, Path> masters = new HashMap<>();

  public TreeContents(FileTree original, Map<String, Origin> origins) {
    this.original = original;
    this.origins = origins;
  }

  /**
   * Fills an empty directory.
   *
   * @param scratch for a run, where to keep a master of each large file, of which the tree then
   *     gets a clone. Without it the tree is a result, whose files keep their owners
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
      finish(name, tree.entry(name), root.resolve(name), scratch);
    }
  }

  /** Makes one entry at a path where there is nothing. */
  public void create(String name, Entry entry, Path path, Optional<Path> scratch)
      throws IOException {
    switch (entry.kind()) {
      case LINK -> Disk.createLink(path, entry.content());
      case DIRECTORY -> Files.createDirectory(path);
      case FILE -> {
        Bytes content = entry.content();
        boolean unchanged = content.equals(original.content(name));
        boolean clones = unchanged && scratch.isPresent() && content.length() >= Disk.WORTH_CLONING;
        if (!clones
            || !Disk.createClone(path, master(name, scratch.orElseThrow()), content.length())) {
          Disk.createFile(path, content);
        }
        if (unchanged) {
          Files.setLastModifiedTime(path, origin(name).time);
        }
      }
    }
    finish(name, entry, path, scratch);
  }

  private void finish(String name, Entry entry, Path path, Optional<Path> scratch)
      throws IOException {
    int lost = 0;
    if (scratch.isEmpty()) {
      lost |= gives(path, "unix:gid", origin(name).group) ? 0 : SET_GID;
      lost |= gives(path, "unix:uid", origin(name).user) ? 0 : SET_UID;
    }
    if (entry.kind() != Kind.LINK) {
      // As with cp -p, a program must not come to run with the rights of whoever copied it.
      Disk.setMode(path, entry.isDirectory() ? entry.mode() : entry.mode() & ~lost);
    }
  }

  private static boolean gives(Path path, String attribute, int owner) {
    try {
      if (!Files.getAttribute(path, attribute, NOFOLLOW_LINKS).equals(owner)) {
        Files.setAttribute(path, attribute, owner, NOFOLLOW_LINKS);
      }
      return true;
    } catch (IOException notAllowed) {
      return false;
    }
  }

  private Origin origin(String name) {
    return Objects.requireNonNull(origins.get(name), name);
  }

  private synchronized Path master(String name, Path scratch) throws IOException {
    Path master = masters.get(name);
    if (master == null) {
      master = scratch.resolve("master-" + masters.size());
      Scratch.remove(master);
      Disk.createFile(master, original.content(name));
      masters.put(name, master);
    }
    return master;
  }
}
