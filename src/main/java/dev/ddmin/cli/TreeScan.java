package dev.ddmin.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lists the files of an input, and reads them once they are known to be within the limits. */
final class TreeScan {
  private static final Set<String> LEFT_OUT =
      Set.of(".git", ".hg", ".svn", ".bzr", ".jj", ".pijul", "_darcs");
  private static final int MAX_FILES = 100_000;
  private static final long MAX_BYTES = 512 << 20;

  final Map<String, FileTime> times = new HashMap<>();

  /** Pipes, sockets and devices, which are left out. */
  final List<String> special = new ArrayList<>();

  private final Map<String, Path> found = new HashMap<>();
  private final SortedMap<String, Entry> entries = new TreeMap<>();
  private long bytes;
  private int files;

  /** Adds a path under a name, with all that is in it. The root's name is empty. */
  TreeScan add(String name, Path path) throws IOException {
    Deque<Map.Entry<String, Path>> open = new ArrayDeque<>(List.of(Map.entry(name, path)));
    while (!open.isEmpty()) {
      Map.Entry<String, Path> next = open.pop();
      if (note(next.getKey(), next.getValue())) {
        String prefix = next.getKey().isEmpty() ? "" : next.getKey() + "/";
        try (DirectoryStream<Path> children = Files.newDirectoryStream(next.getValue())) {
          for (Path child : children) {
            String last = text(child.getFileName(), child);
            if (!LEFT_OUT.contains(last)) {
              open.push(Map.entry(prefix + last, child));
            }
          }
        }
      }
    }
    for (int end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
      entries.put(name.substring(0, end), new Entry(Kind.DIRECTORY, 0755, Bytes.EMPTY));
    }
    return this;
  }

  FileTree read() throws IOException {
    for (Map.Entry<String, Path> file : found.entrySet()) {
      Bytes content = Bytes.wrap(Files.readAllBytes(file.getValue()));
      entries.computeIfPresent(file.getKey(), (name, entry) -> entry.with(content));
    }
    return new FileTree(entries);
  }

  static int mode(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & 0777;
  }

  /** Says whether it is a directory. */
  private boolean note(String name, Path path) throws IOException {
    BasicFileAttributes seen =
        Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    if (seen.isSymbolicLink()) {
      Bytes target = Bytes.utf8(Path.of(text(Files.readSymbolicLink(path), path)).toString());
      entries.put(name, new Entry(Kind.LINK, 0777, target));
    } else if (seen.isRegularFile()) {
      entries.put(name, new Entry(Kind.FILE, mode(path), Bytes.EMPTY));
      found.put(name, path);
      times.put(name, seen.lastModifiedTime());
      bytes += seen.size();
    } else if (!seen.isDirectory()) {
      special.add(name);
    } else if (!name.isEmpty()) {
      entries.put(name, new Entry(Kind.DIRECTORY, mode(path), Bytes.EMPTY));
    }
    files += seen.isDirectory() ? 0 : 1;
    if (bytes > MAX_BYTES || files > MAX_FILES) {
      throw new Problem(
          Reason.BAD_INPUT,
          "the input is over the limit of 512 MiB and 100,000 files; remove build products, or"
              + " name only the parts that matter");
    }
    return seen.isDirectory();
  }

  private static String text(Path name, Path place) {
    if (name.toString().indexOf(0xfffd) >= 0) {
      throw new Problem(Reason.BAD_INPUT, "a name is not UTF-8, at " + place + "; rename it");
    }
    return name.toString();
  }
}
