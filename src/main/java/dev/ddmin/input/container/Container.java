package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/**
 * An opened container, with those inside it. Its contents are a tree in which each archive is a
 * directory. The tree's paths only tell members apart: when packed, each has its own name again.
 */
public final class Container {
  // An archive can hold itself.
  private static final int DEEPEST = 8;
  // The search holds several candidates at once, each also packed.
  private static final long MOST_BYTES = Math.min(512 << 20, Runtime.getRuntime().maxMemory() / 8);

  // About what an entry of the tree takes, beside its path and its content.
  private static final int ENTRY_BYTES = 100;

  /** A file or an archive: its place in the tree, and its bytes given what is left of the tree. */
  private record Part(String path, IOFunction<FileTree, Bytes> packer) {}

  private final SortedMap<String, FileTree.Entry> entries = new TreeMap<>();
  private final Quota quota;
  private final Part root;
  private final FileTree contents;

  Container(String name, Bytes file, Format format, long mostBytes) throws IOException {
    quota = new Quota(mostBytes);
    root = unpack("", name, file, format, 1);
    contents = new FileTree(entries);
  }

  /**
   * Opens a file, if it starts like a container.
   *
   * @throws IOException if it is damaged, or past the limits
   */
  public static Optional<Container> open(String name, Bytes file) throws IOException {
    Optional<Format> format = Format.of(file);
    return format.isEmpty()
        ? Optional.empty()
        : Optional.of(new Container(name, file, format.get(), MOST_BYTES));
  }

  public FileTree contents() {
    return contents;
  }

  /** The path of the one file, if this is only compressed and no archive. */
  public Optional<String> soleFile() {
    return contents.entry(root.path).isDirectory() ? Optional.empty() : Optional.of(root.path);
  }

  /** The same bytes for the same contents. */
  Bytes pack(FileTree left) {
    try {
      return root.packer.apply(left);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Part unpack(String directory, String name, Bytes file, Format format, int depth)
      throws IOException {
    try {
      return switch (format) {
        case GZIP -> compressed(directory, name, Compressed.gzip(file, quota), depth);
        case BZIP2 -> compressed(directory, name, Compressed.bzip2(file, quota), depth);
        case XZ -> compressed(directory, name, Compressed.xz(file, quota), depth);
        case TAR -> archive(directory, name, Tar.open(file, quota), depth);
        case ZIP -> archive(directory, name, Zip.open(file, quota), depth);
      };
    } catch (RuntimeException e) {
      // That is how the library meets some damage.
      throw new IOException("it is damaged", e);
    }
  }

  private Part compressed(String directory, String name, Compressed file, int depth)
      throws IOException {
    // What is left of the name tells the language.
    String plain = name.replaceFirst("(?i)(?<=[^/])\\.(gz|bz2|xz)$", "");
    Part inner = file(directory, plain, file.content(), depth);
    return new Part(inner.path, inner.packer.andThen(file.packer()));
  }

  private Part archive(String directory, String name, Archive archive, int depth)
      throws IOException {
    archive.requireWritable();
    String path = add(directory, name, Kind.DIRECTORY, Bytes.EMPTY);
    List<Part> parts = new ArrayList<>();
    for (Archive.Member member : archive.members()) {
      parts.add(
          member.kind() == Kind.FILE
              ? file(path + "/", member.name(), member.content(), depth)
              : leaf(add(path + "/", member.name(), member.kind(), member.content())));
    }
    IOFunction<SortedMap<Integer, Bytes>, Bytes> packer = archive.packer();
    return new Part(
        path,
        left -> {
          SortedMap<Integer, Bytes> kept = new TreeMap<>();
          for (int i = 0; i < parts.size(); i++) {
            if (left.entries().containsKey(parts.get(i).path)) {
              kept.put(i, parts.get(i).packer.apply(left));
            }
          }
          return packer.apply(kept);
        });
  }

  /** One that only looks like a container stays a file. */
  private Part file(String directory, String name, Bytes content, int depth) throws IOException {
    Optional<Format> format = depth < DEEPEST ? Format.of(content) : Optional.empty();
    if (format.isPresent()) {
      quota.release(content.length());
      try {
        return unpack(directory, name, content, format.get(), depth + 1);
      } catch (Quota.Exceeded e) {
        throw e;
      } catch (IOException damaged) {
        quota.take(content.length());
      }
    }
    return leaf(add(directory, name, Kind.FILE, content));
  }

  private static Part leaf(String path) {
    return new Part(path, left -> left.content(path));
  }

  /** Finds a path of its own for a member, whose name may lead anywhere or be taken. */
  private String add(String directory, String name, Kind kind, Bytes content) throws IOException {
    List<String> steps =
        Stream.of(name.split("/")).filter(step -> !step.matches("\\.{0,2}")).toList();
    String path = directory;
    for (String step : steps.subList(0, Math.max(0, steps.size() - 1))) {
      path = enter(path + step) + "/";
    }
    String last = steps.isEmpty() ? "_" : steps.get(steps.size() - 1);
    return put(path + last, new FileTree.Entry(kind, 0644, content));
  }

  /** An archive need not list the directories that its members are in. */
  private String enter(String path) throws IOException {
    FileTree.Entry entry = entries.get(path);
    return entry != null && entry.isDirectory() ? path : put(path, FileTree.PLAIN_DIRECTORY);
  }

  /** A path that is taken gets a number before its last name, which keeps the extension. */
  private String put(String wanted, FileTree.Entry entry) throws IOException {
    String path = wanted;
    int last = wanted.lastIndexOf('/') + 1;
    for (int n = entries.size(); entries.containsKey(path); n++) {
      path = wanted.substring(0, last) + n + "~" + wanted.substring(last);
    }
    quota.take(path.length() + ENTRY_BYTES);
    entries.put(path, entry);
    return path;
  }
}
