package dev.ddmin.git;

import static dev.ddmin.input.FileTree.PLAIN_DIRECTORY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads the files of commits, as they are stored, with those of their submodules. */
public final class Snapshots {
  private static final Pattern UNSAFE = Pattern.compile("(?is)(.*/)?(|\\.|\\.\\.|\\.git)(/.*)?");

  /** A line of a listing. */
  private record Item(String mode, String type, String id, String path) {}

  private final Repository repository;
  private final Predicate<String> leftOut;
  private final Map<Git, Store> stores = new HashMap<>();
  // What belongs to a stash, beside its own tree.
  private final Map<String, FileTree> untracked = new HashMap<>();
  // Those of the commit before, most of which the next one shares.
  private Map<String, Bytes> blobs = Map.of();

  /** The ends are the commits that the user has named, which may be stashes. */
  public Snapshots(Repository repository, List<String> ends, Predicate<String> leftOut)
      throws IOException {
    this.repository = repository;
    this.leftOut = leftOut;
    for (String end : ends) {
      Optional<Stash> stash = Stash.of(repository, end);
      if (stash.isPresent()) {
        Optional<String> kept = stash.get().untrackedCommit();
        List<String> paths =
            stash.get().untrackedPaths().stream().filter(leftOut.negate()).toList();
        untracked.put(
            end,
            kept.isPresent() ? read(kept.get()).files() : Stash.read(repository.root(), paths));
      }
    }
  }

  public Snapshot read(String commit) throws IOException {
    return read(commit, Map.of());
  }

  /** With the submodules at some paths at other commits than their own. */
  Snapshot read(String commit, Map<String, String> moved) throws IOException {
    return read(new Reading(commit, moved), Git.HERE, commit);
  }

  /** With a tree from another repository in place of the commit's. */
  Snapshot read(String commit, Git source, String tree) throws IOException {
    return read(new Reading(commit, Map.of()), source, tree);
  }

  private synchronized Snapshot read(Reading reading, Git source, String tree) throws IOException {
    String commit = reading.revision;
    reading.add(new ModuleCommit(store(Git.HERE), repository.root(), "", commit), source, tree);
    blobs = reading.contents;
    FileTree committed = new FileTree(reading.entries);

    FileTree more = untracked.getOrDefault(commit, FileTree.EMPTY);
    FileTree fitting = more.only(path -> fits(path, committed));
    return new Snapshot(committed, fitting.plus(committed), reading.modules);
  }

  /** Whether a tree has nothing at the path, and only directories on the way there. */
  private static boolean fits(String path, FileTree tree) {
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (!tree.entries().getOrDefault(path.substring(0, end), PLAIN_DIRECTORY).isDirectory()) {
        return false;
      }
    }
    return !tree.entries().containsKey(path);
  }

  private Store store(Git git) throws IOException {
    Store store = stores.get(git);
    if (store == null) {
      store = new Store(git);
      stores.put(git, store);
    }
    return store;
  }

  private final class Reading {
    private final String revision;
    private final Map<String, String> moved;
    private final SortedMap<String, Entry> entries = new TreeMap<>();
    private final Map<String, Bytes> contents = new HashMap<>();
    private final List<ModuleCommit> modules = new ArrayList<>();
    private long bytes;
    private int files;

    Reading(String revision, Map<String, String> moved) {
      this.moved = moved;
      this.revision = revision;
    }

    void add(ModuleCommit module, Git git, String tree) throws IOException {
      modules.add(module);
      List<Item> items = list(module, git, tree);
      fetch(module, git, items.stream().filter(item -> item.type.equals("blob")).toList());
      for (Item item : items) {
        int slash = item.path.lastIndexOf('/');
        // Git never makes such a tree, but it does store one, and it could lead out through a link.
        if (UNSAFE.matcher(item.path).matches()
            || (slash > 0 && !PLAIN_DIRECTORY.equals(entries.get(item.path.substring(0, slash))))
            || entries.put(item.path, entry(item)) != null) {
          throw refusal("has the unsafe path " + item.path + "; see git fsck");
        }
        if (item.type.equals("commit")) {
          ModuleCommit inner = submodule(module, item);
          add(inner, inner.store().git, inner.commit());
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

    private List<Item> list(ModuleCommit module, Git git, String tree) throws IOException {
      byte[] listing =
          git.read("", InputStream::readAllBytes, "ls-tree", "-rtz", "--full-tree", tree);
      List<Item> items = new ArrayList<>();
      for (String line : new String(listing, ISO_8859_1).split("\0", -1)) {
        int tab = line.indexOf('\t');
        Bytes name = Bytes.ofLatin1(line.substring(tab + 1));
        String path = module.prefix() + name;
        if (line.isEmpty() || leftOut.test(path)) {
          continue;
        }
        if (!Bytes.utf8(name.toString()).equals(name)) {
          throw refusal("has a file whose name is not UTF-8, which ddmin cannot write: " + path);
        }
        String[] fields = line.substring(0, tab).split(" +", -1);
        items.add(new Item(fields[0], fields[1], moved.getOrDefault(path, fields[2]), path));
      }
      return items;
    }

    private void fetch(ModuleCommit module, Git git, List<Item> items) throws IOException {
      count(0, items.size());
      List<Item> missing = new ArrayList<>();
      for (Item item : items) {
        Bytes known = blobs.get(item.id);
        if (known == null) {
          missing.add(item);
        } else {
          contents.put(item.id, known);
          count(known.length(), 0);
        }
      }
      if (missing.isEmpty()) {
        return;
      }
      module.store().fetch(module.commit(), missing.stream().map(Item::id).collect(toSet()));
      String requests = missing.stream().map(item -> item.id + "\n").collect(joining());
      List<String> sizes =
          git.read(
              requests,
              out -> IOUtils.readLines(out, ISO_8859_1),
              "cat-file",
              "--batch-check=%(objectsize)");
      for (int i = 0; i < missing.size(); i++) {
        if (!sizes.get(i).matches("\\d+")) {
          throw refusal(
              "lacks the content of " + missing.get(i).path + "; fetch it, or see git fsck");
        }
        count(Long.parseLong(sizes.get(i)), 0);
      }
      contents.putAll(
          git.read(
              requests, out -> receive(out, missing, sizes), "cat-file", "--batch=%(objectsize)"));
    }

    private void count(long moreBytes, int moreFiles) throws GitException {
      bytes += moreBytes;
      files += moreFiles;
      if (FileTree.isTooLarge(bytes, files)) {
        throw refusal(
            "is over the limit of "
                + FileTree.LIMITS
                + "; --with DIR takes a large directory from your checkout instead");
      }
    }

    /** It ends early if git does, whose status then says why. */
    private static Map<String, Bytes> receive(InputStream out, List<Item> items, List<String> sizes)
        throws IOException {
      Map<String, Bytes> received = new HashMap<>();
      for (int i = 0; i < items.size(); i++) {
        IOUtils.skip(out, sizes.get(i).length() + 1L);
        byte[] content = new byte[Integer.parseInt(sizes.get(i))];
        IOUtils.read(out, content);
        if (out.read() < 0) {
          break;
        }
        received.put(items.get(i).id, Bytes.wrap(content));
      }
      return received;
    }

    private ModuleCommit submodule(ModuleCommit parent, Item link) throws IOException {
      for (Path place : parent.storesOf(link.path)) {
        Git git = Git.at(place);
        if (git.ask("cat-file", "-e", link.id).isPresent()) {
          return new ModuleCommit(
              store(git), repository.root().resolve(link.path), link.path + "/", link.id);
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
