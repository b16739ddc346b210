package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.oracle.workspace.Disk;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.TreeContents;
import dev.ddmin.process.Volumes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A directory that is only ever seen whole. */
public final class OutputDirectory implements Sink<FileTree> {
  /** Writes a tree into a directory that is yet to be made. */
  private interface Filler {
    void fill(Path draft, FileTree tree) throws IOException;
  }

  /** Enough of an entry to see that it was changed. */
  private record Stamp(Path name, @Nullable Object key, long size, @Nullable FileTime time) {}

  private final Path path;
  private final Filler filler;
  private final Backups backups;
  // Of what was last written. Until then, whatever is at the path is kept as a backup.
  private @Nullable Set<Stamp> stamps;

  private OutputDirectory(Path path, Filler filler, Backups backups) {
    this.path = path;
    this.filler = filler;
    this.backups = backups;
  }

  /** A result, whose modes are the input's less the umask. */
  static OutputDirectory made(
      Path path, TreeContents contents, int mode, Readers readers, Backups backups) {
    Filler filler =
        (draft, tree) -> {
          // The only portable way to learn the umask.
          int allowed = 07700 | Disk.mode(Files.createDirectory(draft));
          Files.setAttribute(draft, "unix:mode", (mode | 0700) & allowed);
          readers.admitTo(draft);
          contents.write(masked(tree, allowed), draft, Optional.empty());
        };
    return new OutputDirectory(path, filler, backups);
  }

  /** An exact copy of the input. */
  static OutputDirectory like(Path path, TreeContents contents, Ownership root, Backups backups) {
    Filler filler =
        (draft, tree) -> {
          Files.setAttribute(Files.createDirectory(draft), "unix:mode", 0700);
          contents.write(tree, draft, Optional.empty());
          new Ownership(root.user(), root.group(), root.mode() | 0700).giveTo(draft);
        };
    return new OutputDirectory(path, filler, backups);
  }

  /** A result as it was read back, with the modes of the original that the umask took away. */
  public static FileTree unmasked(FileTree result, FileTree original) {
    SortedMap<String, Entry> entries = new TreeMap<>(result.entries());
    entries.replaceAll(
        (name, entry) -> {
          int mode = original.entries().getOrDefault(name, entry).mode();
          return new Entry(entry.kind(), entry.mode() | mode, entry.content());
        });
    return new FileTree(entries);
  }

  @Override
  public Path path() {
    return path;
  }

  /** Declares that what is there now is not worth a backup, unless it is changed. */
  public void skipBackup() {
    stamps = stamps(path).orElse(null);
  }

  @Override
  public boolean isIntact() {
    return stamps(path).filter(now -> now.equals(stamps)).isPresent();
  }

  @Override
  public void write(FileTree tree) throws IOException {
    Path draft = draft();
    try {
      filler.fill(draft, tree);
      Set<Stamp> next = stamps(draft).orElse(Set.of());
      if (stamps == null) {
        backups.keepEarlier(path);
      } else if (!holdsOnlyOurs(path)) {
        backups.keepEdited(path, path);
      }
      if (!Files.exists(path, NOFOLLOW_LINKS)) {
        Files.move(draft, path, ATOMIC_MOVE);
      } else {
        swap(draft);
      }
      stamps = next;
    } catch (IOException e) {
      throw new IOException("cannot write " + path, e);
    } finally {
      Scratch.remove(draft);
    }
  }

  private void swap(Path draft) throws IOException {
    Path old = draft;
    if (!Volumes.exchange(draft, path)) {
      old = Files.move(path, Path.of(draft + ".old"), ATOMIC_MOVE);
      Files.move(draft, path, ATOMIC_MOVE);
    }
    // Something may have come in while it was being looked through.
    if (holdsOnlyOurs(old)) {
      Scratch.remove(old);
    } else {
      backups.keepEdited(path, old);
    }
  }

  private boolean holdsOnlyOurs(Path directory) {
    return stamps != null && stamps(directory).filter(stamps::containsAll).isPresent();
  }

  private static Optional<Set<Stamp>> stamps(Path root) {
    Set<Stamp> stamps = new HashSet<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path entry : all.toList()) {
        BasicFileAttributes seen =
            Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
        Path name = root.relativize(entry);
        stamps.add(
            seen.isDirectory()
                ? new Stamp(name, null, 0, null)
                : new Stamp(name, seen.fileKey(), seen.size(), seen.lastModifiedTime()));
      }
      return Optional.of(stamps);
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }

  private static FileTree masked(FileTree tree, int allowed) {
    SortedMap<String, Entry> entries = new TreeMap<>(tree.entries());
    entries.replaceAll(
        (name, entry) ->
            entry.kind() == Kind.LINK
                ? entry
                : new Entry(entry.kind(), entry.mode() & allowed, entry.content()));
    return new FileTree(entries);
  }
}
