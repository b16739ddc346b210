package dev.ddmin.git;

import static dev.ddmin.input.FileTree.PLAIN_DIRECTORY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.oracle.workspace.WorkTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads the files of commits, as they are stored, with those of their submodules. */
public final class Snapshots implements WorkTrees.Checkout<Revision> {
  private static final Pattern UNSAFE = Pattern.compile("(?is)(.*/)?(|\\.|\\.\\.|\\.git)(/.*)?");

  /** A repository or submodule, whose files lie under the prefix. */
  private record Module(Git git, Path store, String prefix) {}

  /** A line of a listing. */
  private record Item(String mode, String type, String id, int size, String path) {}

  private final Repository repository;
  private final Predicate<String> leftOut;
  // Those of the commit before, most of which the next one shares.
  private Map<String, Bytes> blobs = Map.of();

  public Snapshots(Repository repository, Predicate<String> leftOut) {
    this.repository = repository;
    this.leftOut = leftOut;
  }

  public synchronized FileTree read(String commit) throws IOException {
    Reading reading = new Reading(commit);
    reading.add(new Module(Git.HERE, repository.store(), ""), commit);
    blobs = reading.contents;
    return new FileTree(reading.entries);
  }

  @Override
  public FileTree files(Revision revision) throws IOException {
    return read(revision.commit());
  }

  @Override
  public Object version(Revision revision) {
    return revision.commit();
  }

  @Override
  public boolean needsCleanTree(Revision revision) {
    return revision.decisive();
  }

  private final class Reading {
    private final String revision;
    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private final Map<String, Bytes> contents = new HashMap<>();
    private long bytes;
    private int files;

    Reading(String revision) {
      this.revision = revision;
    }

    void add(Module module, String commit) throws IOException {
      List<Item> items = list(module, commit);
      fetch(module.git, items.stream().filter(item -> item.type.equals("blob")).toList());
      for (Item item : items) {
        int slash = item.path.lastIndexOf('/');
        // Git never makes such a tree, but it does store one, and it could lead out through a link.
        if (UNSAFE.matcher(item.path).matches()
            || (slash > 0 && !PLAIN_DIRECTORY.equals(entries.get(item.path.substring(0, slash))))
            || entries.put(item.path, entry(item)) != null) {
          throw refusal("has the unsafe path " + item.path + "; see git fsck");
        }
        if (item.type.equals("commit")) {
          add(submodule(module, item), item.id);
        }
      }
    }

    private Entry entry(Item item) throws GitException {
      if (!item.type.equals("blob")) {
        return PLAIN_DIRECTORY;
      }
      Bytes content = Objects.requireNonNull(contents.get(item.id));
      if (!item.mode.equals("120000")) {
        return new Entry(Kind.FILE, item.mode.equals("100755") ? 0755 : 0644, content);
      }
      String target = content.toString();
      if (target.isEmpty() || target.contains("\0") || !Bytes.utf8(target).equals(content)) {
        throw refusal(
            "has a link whose target is no path in UTF-8: "
                + item.path
                + "; --with takes yours instead");
      }
      return new Entry(Kind.LINK, 0777, content);
    }

    private List<Item> list(Module module, String commit) throws IOException {
      byte[] listing =
          module.git.read("", InputStream::readAllBytes, "ls-tree", "-rtlz", "--full-tree", commit);
      List<Item> items = new ArrayList<>();
      for (String line : new String(listing, ISO_8859_1).split("\0", -1)) {
        int tab = line.indexOf('\t');
        Bytes name = Bytes.ofLatin1(line.substring(tab + 1));
        String path = module.prefix + name;
        if (line.isEmpty() || leftOut.test(path)) {
          continue;
        }
        if (!Bytes.utf8(name.toString()).equals(name)) {
          throw refusal("has a file whose name is not UTF-8, which ddmin cannot write: " + path);
        }
        String[] fields = line.substring(0, tab).split(" +", -1);
        long size = fields[3].matches("\\d+") ? Long.parseLong(fields[3]) : 0;
        bytes += size;
        files += fields[1].equals("blob") ? 1 : 0;
        if (FileTree.isTooLarge(bytes, files)) {
          throw refusal(
              "is over the limit of "
                  + FileTree.LIMITS
                  + "; --with DIR takes a large directory from your checkout instead");
        }
        items.add(new Item(fields[0], fields[1], fields[2], (int) size, path));
      }
      return items;
    }

    private void fetch(Git git, List<Item> items) throws IOException {
      List<Item> missing = new ArrayList<>();
      for (Item item : items) {
        Bytes known = blobs.get(item.id);
        if (known == null) {
          missing.add(item);
        } else {
          contents.put(item.id, known);
        }
      }
      String requests = missing.stream().map(item -> item.id + "\n").collect(joining());
      contents.putAll(
          git.read(requests, out -> receive(out, missing), "cat-file", "--batch=%(objectsize)"));
    }

    private Map<String, Bytes> receive(InputStream out, List<Item> items) throws IOException {
      Map<String, Bytes> received = new HashMap<>();
      for (Item item : items) {
        String header = item.size + "\n";
        if (!header.equals(new String(out.readNBytes(header.length()), ISO_8859_1))) {
          throw refusal("lacks the content of " + item.path + "; fetch it, or see git fsck");
        }
        byte[] content = new byte[item.size];
        IOUtils.readFully(out, content);
        out.skipNBytes(1);
        received.put(item.id, Bytes.wrap(content));
      }
      return received;
    }

    private Module submodule(Module parent, Item link) throws IOException {
      for (Path place :
          List.of(
              repository.root().resolve(link.path).resolve(".git"),
              parent
                  .store
                  .resolve("modules")
                  .resolve(link.path.substring(parent.prefix.length())))) {
        Git git = Git.at(place);
        if (Files.exists(place) && git.ask("cat-file", "-e", link.id).isPresent()) {
          return new Module(git, place, link.path + "/");
        }
      }
      throw refusal(
          "needs commit "
              + link.id
              + " of the submodule "
              + link.path
              + ", which is not here. Run git submodule update --init --recursive, and git fetch"
              + " in the submodule; or give --with "
              + link.path
              + " to use it as you have it.");
    }

    private GitException refusal(String why) {
      return new GitException("revision " + revision.substring(0, 12) + " " + why);
    }
  }
}
