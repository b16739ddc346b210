package dev.ddmin.request;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Disk;
import dev.ddmin.oracle.workspace.TreeContents.Origin;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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
public final class TreeScan {
  private static final Set<String> LEFT_OUT =
      Set.of(".git", ".hg", ".svn", ".bzr", ".jj", ".pijul", "_darcs");

  final Map<String, Origin> origins = new HashMap<>();

  /** Pipes, sockets and devices, which are left out. */
  final List<String> special = new ArrayList<>();

  private final Map<String, Path> found = new HashMap<>();
  private final SortedMap<String, Entry> entries = new TreeMap<>();
  private long bytes;
  private int files;
  private boolean hasRepository;

  /** Adds a path under a name, with all that is in it. The root's name is empty. */
  public TreeScan add(String name, Path path) throws IOException {
    Deque<Map.Entry<String, Path>> open = new ArrayDeque<>(List.of(Map.entry(name, path)));
    while (!open.isEmpty()) {
      Map.Entry<String, Path> next = open.pop();
      if (note(next.getKey(), next.getValue())) {
        String prefix = next.getKey().isEmpty() ? "" : next.getKey() + "/";
        try (DirectoryStream<Path> children = Files.newDirectoryStream(next.getValue())) {
          for (Path child : children) {
            String last = text(child.getFileName(), child);
            if (LEFT_OUT.contains(last)) {
              hasRepository = true;
            } else {
              open.push(Map.entry(prefix + last, child));
            }
          }
        }
      }
    }
    Path way = path;
    for (int end = name.lastIndexOf('/'); end > 0; end = name.lastIndexOf('/', end - 1)) {
      way = way.resolve("..").normalize();
      note(name.substring(0, end), way.toRealPath());
    }
    return this;
  }

  public FileTree read() throws IOException {
    for (Map.Entry<String, Path> file : found.entrySet()) {
      Bytes content = Bytes.wrap(Files.readAllBytes(file.getValue()));
      entries.computeIfPresent(file.getKey(), (name, entry) -> entry.with(content));
    }
    return new FileTree(entries);
  }

  /** Whether nothing was left out. */
  public boolean isWhole() {
    return special.isEmpty() && !hasRepository;
  }

  /** Says whether it is a directory. */
  private boolean note(String name, Path path) throws IOException {
    BasicFileAttributes seen =
        Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
    if (seen.isSymbolicLink()) {
      Bytes target = Bytes.utf8(text(Files.readSymbolicLink(path), path));
      entries.put(name, new Entry(Kind.LINK, 0777, target));
    } else if (seen.isRegularFile()) {
      entries.put(name, new Entry(Kind.FILE, Disk.mode(path), Bytes.EMPTY));
      found.put(name, path);
      bytes += seen.size();
    } else if (!seen.isDirectory()) {
      special.add(name);
    } else if (!name.isEmpty()) {
      entries.put(name, new Entry(Kind.DIRECTORY, Disk.mode(path), Bytes.EMPTY));
    }
    origins.put(name, new Origin(seen.lastModifiedTime(), id(path, "uid"), id(path, "gid")));
    files += seen.isDirectory() ? 0 : 1;
    if (FileTree.isTooLarge(bytes, files)) {
      throw new Problem(
          Reason.BAD_INPUT,
          "the input is over the limit of "
              + FileTree.LIMITS
              + "; remove build products, or name only the parts that matter");
    }
    return seen.isDirectory();
  }

  private static int id(Path path, String owner) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:" + owner, NOFOLLOW_LINKS);
  }

  private static String text(Path name, Path place) {
    if (name.toString().indexOf(0xfffd) >= 0 && !Path.of(name.toString()).equals(name)) {
      throw new Problem(Reason.BAD_INPUT, "a name is not UTF-8, at " + place + "; rename it");
    }
    return name.toString();
  }
}
