package dev.ddmin.input;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A directory's contents, held in memory.
 *
 * @param entries by their relative paths, with {@code /} between names. Each directory but the root
 *     has an entry of its own
 */
public record FileTree(SortedMap<String, Entry> entries) implements Candidate {
  public static final FileTree EMPTY = new FileTree(new TreeMap<>());

  /** A directory as git makes it. */
  public static final Entry PLAIN_DIRECTORY = new Entry(Kind.DIRECTORY, 0755, Bytes.EMPTY);

  /** What {@link #isTooLarge} allows, for people. */
  public static final String LIMITS = "512 MiB and 100,000 files";

  /** What an entry is. */
  public enum Kind {
    FILE,
    LINK,
    DIRECTORY
  }

  /**
   * One file, link or directory.
   *
   * @param mode the permissions, with the setuid, setgid and sticky bits
   * @param content a file's bytes, or a link's target, which is never followed
   */
  public record Entry(Kind kind, int mode, Bytes content) {
    public Entry with(Bytes other) {
      return new Entry(kind, mode, other);
    }

    public boolean isDirectory() {
      return kind == Kind.DIRECTORY;
    }

    /** The mode that git would give it. */
    public int plainMode() {
      return kind == Kind.LINK ? mode : isDirectory() || (mode & 0100) != 0 ? 0755 : 0644;
    }
  }

  public FileTree {
    entries = Collections.unmodifiableSortedMap(new TreeMap<>(entries));
  }

  public static boolean isTooLarge(long bytes, int files) {
    return bytes > 512 << 20 || files > 100_000;
  }

  public Entry entry(String path) {
    return Objects.requireNonNull(entries.get(path), path);
  }

  public Bytes content(String path) {
    return entry(path).content;
  }

  /** This tree with new contents for some of its files. */
  public FileTree with(Map<String, Bytes> contents) {
    SortedMap<String, Entry> changed = new TreeMap<>(entries);
    contents.forEach((path, content) -> changed.put(path, entry(path).with(content)));
    return new FileTree(changed);
  }

  /** The chosen entries, and the directories that they are in. */
  public FileTree only(Predicate<String> chosen) {
    SortedMap<String, Entry> kept = new TreeMap<>();
    for (String path : entries.keySet().stream().filter(chosen).toList()) {
      for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
        kept.put(path.substring(0, end), entry(path.substring(0, end)));
      }
    }
    return new FileTree(kept);
  }

  /** The entries of both trees. */
  public FileTree plus(FileTree other) {
    if (entries.isEmpty()) {
      return other;
    }
    SortedMap<String, Entry> both = new TreeMap<>(other.entries);
    both.putAll(entries);
    return new FileTree(both);
  }

  /** How many files and links it has. */
  public long files() {
    return entries.values().stream().filter(entry -> entry.kind != Kind.DIRECTORY).count();
  }

  @Override
  public Stream<Bytes> parts() {
    return entries.entrySet().stream()
        .flatMap(
            named -> {
              Entry entry = named.getValue();
              String label = entry.kind + ":" + entry.mode + ":" + named.getKey();
              return Stream.of(Bytes.utf8(label), entry.content);
            });
  }

  /** The bytes in all its files and links. */
  @Override
  public long size() {
    return entries.values().stream().mapToLong(entry -> entry.content.length()).sum();
  }
}
