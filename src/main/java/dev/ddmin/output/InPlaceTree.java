package dev.ddmin.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.oracle.workspace.Disk;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.TreeContents;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The input's own files, replaced one by one. All else among them, like {@code .git}, stays.
 *
 * <p>That is not atomic, so while it goes on a log beside the directory lists the contents that are
 * ours. After a sudden death it tells a mix of two results from one that the user has edited.
 */
public final class InPlaceTree implements Sink<FileTree> {
  private static final Pattern DRAFT = Pattern.compile("\\.ddmin-\\d+-\\p{XDigit}+\\.tmp(/.*)?");

  private final Path root;
  private final Path log;
  private final FileTree original;
  private final TreeContents contents;
  private final Backups backups;
  private FileTree present;

  InPlaceTree(
      Path root, FileTree original, FileTree present, TreeContents contents, Backups backups)
      throws IOException {
    this.root = root;
    this.original = original;
    this.present = present;
    this.contents = contents;
    this.backups = backups;
    Path real = root.toRealPath();
    log = real.resolveSibling(".ddmin-" + Digest.of(real.toFile().getName()).hash() + ".log");
  }

  @Override
  public Path path() {
    return root;
  }

  @Override
  public Path draft() {
    return root.resolve(Sink.super.draft().getFileName());
  }

  /** Whether the directory is as a write left it that was cut short, with nothing of the user's. */
  public boolean isHalfWritten() throws IOException {
    if (!Files.isRegularFile(log)) {
      return false;
    }
    Set<String> ours = new HashSet<>(Files.readAllLines(log, ISO_8859_1));
    return ours.containsAll(edits(present.only(name -> !DRAFT.matcher(name).matches())));
  }

  /** Refuses an entry of the input that could not be replaced or deleted. */
  public void requireChangeable(String name) throws IOException {
    PathChecks.requireChangeable(root, root.resolve(name));
  }

  @Override
  public boolean isIntact() {
    return present.entries().keySet().stream().allMatch(this::isAsWritten);
  }

  @Override
  public void write(FileTree tree) throws IOException {
    // The first line ends one that was cut short.
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(edits(present));
    lines.addAll(edits(tree));
    Files.write(log, lines, CREATE, APPEND, NOFOLLOW_LINKS);
    for (String name : new TreeSet<>(present.entries().keySet()).descendingSet()) {
      if (!tree.entries().containsKey(name)) {
        delete(name);
      }
    }
    for (Map.Entry<String, Entry> named : tree.entries().entrySet()) {
      update(named.getKey(), named.getValue());
    }
    present = tree;
    Files.delete(log);
  }

  Path log() {
    return log;
  }

  private void delete(String name) throws IOException {
    Path path = root.resolve(name);
    if (DRAFT.matcher(name).matches()) {
      Scratch.remove(path);
    } else if (Files.exists(path, NOFOLLOW_LINKS)) {
      try {
        Disk.within(
            path.resolveSibling(""),
            () -> {
              keepIfEdited(name);
              Files.deleteIfExists(path);
            });
      } catch (DirectoryNotEmptyException ignored) {
        // It holds something that is no part of the input.
      }
    }
  }

  private void update(String name, Entry entry) throws IOException {
    Path path = root.resolve(name);
    if (entry.isDirectory() && Files.isDirectory(path, NOFOLLOW_LINKS)) {
      // A write that was cut short may have left it open.
      if (!entry.equals(present.entries().getOrDefault(name, entry))) {
        Files.setAttribute(path, "unix:mode", entry.mode());
      }
    } else if (!entry.equals(present.entries().get(name)) || !isAsWritten(name)) {
      Disk.within(path.resolveSibling(""), () -> put(name, entry, path));
    }
  }

  private void put(String name, Entry entry, Path path) throws IOException {
    if (entry.isDirectory()) {
      // A read-only directory could not be moved, and an empty one needs no draft.
      keepIfEdited(name);
      contents.create(name, entry, path, Optional.empty());
      return;
    }
    // The file gets its mode only after its content.
    Files.setAttribute(Files.createDirectory(draft()), "unix:mode", 0700);
    try {
      Path file = draft().resolve("file");
      contents.create(name, entry, file, Optional.empty());
      keepIfEdited(name);
      Ownership.replace(path, file);
    } finally {
      Scratch.remove(draft());
    }
  }

  private void keepIfEdited(String name) throws IOException {
    if (!isAsWritten(name)) {
      backups.keepEdited(root.resolve(name), root.resolve(name));
    }
  }

  private boolean isAsWritten(String name) {
    Entry entry = present.entries().get(name);
    Path path = root.resolve(name);
    try {
      return entry != null
          && switch (entry.kind()) {
            case DIRECTORY -> Files.isDirectory(path, NOFOLLOW_LINKS);
            case LINK ->
                Bytes.utf8(Files.readSymbolicLink(path).toString()).equals(entry.content());
            case FILE ->
                Files.isRegularFile(path, NOFOLLOW_LINKS)
                    && Files.size(path) == entry.content().length()
                    && Bytes.wrap(Files.readAllBytes(path)).equals(entry.content());
          };
    } catch (IOException e) {
      return false;
    }
  }

  /** A hash for each entry whose content the original does not have. */
  private List<String> edits(FileTree tree) {
    List<String> hashes = new ArrayList<>();
    tree.entries()
        .forEach(
            (name, entry) -> {
              Entry old = original.entries().get(name);
              if (old == null || !old.content().equals(entry.content())) {
                hashes.add(Digest.of(List.of(name, Digest.of(entry.content()).hash())).hash());
              }
            });
    return hashes;
  }
}
