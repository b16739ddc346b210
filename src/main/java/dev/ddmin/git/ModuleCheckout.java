package dev.ddmin.git;

import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Does for one repository in a private tree what {@code git checkout} does beside writing files.
 */
final class ModuleCheckout {
  private static final Set<String> CONVERTING = Set.of("filter", "ident", "working-tree-encoding");

  private final ModuleCommit module;
  private final Path top;
  private final Git git;
  private final Map<String, Entry> committed;
  private final Map<String, Entry> files;
  private final Set<String> converted = new TreeSet<>();
  private final Set<String> filtered = new TreeSet<>();

  /** Both the files of its commit and those that the tree has go by their paths in the module. */
  ModuleCheckout(
      ModuleCommit module, Path root, Map<String, Entry> committed, Map<String, Entry> files) {
    this.module = module;
    this.committed = committed;
    this.files = files;
    top = root.resolve(module.prefix());
    git = Git.in(top);
  }

  /** Brings the index up to date, and converts those of the tree's paths that were just written. */
  void finish(Set<String> written) throws IOException {
    // A run that was killed may have left it.
    Files.deleteIfExists(top.resolve(".git/index.lock"));
    git.text("read-tree", "--reset", "-i", "--no-recurse-submodules", "HEAD");
    readAttributes();
    stage();
    convert(converted.stream().filter(path -> written.contains(module.prefix() + path)).toList());
    if (!filtered.isEmpty()) {
      // To compare them git would need the filter's keys, or store each large file once more.
      git.fields(filtered, "update-index", "--assume-unchanged", "-z", "--stdin");
    }
    // It says no if anything differs.
    git.ask("update-index", "-q", "--ignore-submodules", "--refresh");
  }

  private void readAttributes() throws IOException {
    List<String> plain =
        files.entrySet().stream()
            .filter(file -> file.getValue().kind() == Kind.FILE)
            .map(Map.Entry::getKey)
            .toList();
    converted.addAll(module.store().convertsLineEnds() ? plain : List.of());
    List<String> fields = git.fields(plain, "check-attr", "--all", "-z", "--stdin");
    for (int i = 0; i + 2 < fields.size(); i += 3) {
      String name = fields.get(i + 1);
      String value = fields.get(i + 2);
      if ((CONVERTING.contains(name) && !value.equals("unset"))
          || (name.equals("eol") && value.equals("crlf"))) {
        converted.add(fields.get(i));
        filtered.addAll(name.equals("filter") ? List.of(fields.get(i)) : List.of());
      }
    }
  }

  /**
   * Has the index list the files that the tree has, for builds that ask git for them. An edit stays
   * unstaged, unless git needs it to convert files.
   */
  private void stage() throws IOException {
    String none = "0".repeat(module.commit().length());
    List<String> changes = new ArrayList<>();
    committed.keySet().stream()
        .filter(path -> !files.containsKey(path))
        .forEach(path -> changes.add("0 " + none + "\t" + path));
    for (Map.Entry<String, Entry> file : files.entrySet()) {
      String path = file.getKey();
      Entry entry = file.getValue();
      Entry old = committed.get(path);
      if (old == null
          || (!old.equals(entry)
              && (converted.contains(path) || path.endsWith(".gitattributes")))) {
        String id =
            Blobs.store(entry.content(), Repository.algorithm(none), top.resolve(".git/objects"));
        String mode =
            entry.kind() == Kind.LINK ? "120000" : "100" + Integer.toOctalString(entry.plainMode());
        changes.add(mode + " " + id + "\t" + path);
      }
    }
    if (!changes.isEmpty()) {
      git.fields(changes, "update-index", "-z", "--index-info");
    }
  }

  private void convert(List<String> paths) throws IOException {
    List<String> others = new ArrayList<>();
    for (String path : paths) {
      Optional<LfsPointer> pointer =
          LfsPointer.parse(Objects.requireNonNull(files.get(path)).content());
      Optional<Path> object = pointer.flatMap(found -> found.object(module.store()));
      if (pointer.isEmpty()) {
        others.add(path);
        Files.delete(top.resolve(path));
      } else if (object.isPresent()) {
        try (OutputStream out = Files.newOutputStream(top.resolve(path))) {
          Files.copy(object.get(), out);
        }
      }
    }
    if (others.isEmpty()) {
      return;
    }
    // A filter finds its keys and objects from the user's repository and checkout.
    String home = (Files.isDirectory(module.checkout()) ? module.checkout() : top).toString();
    Git users =
        new Git(
            List.of("-C", home, "--git-dir=" + module.store().directory, "--work-tree=."),
            Map.of(
                "GIT_INDEX_FILE",
                top + "/.git/index",
                "GIT_OBJECT_DIRECTORY",
                top + "/.git/objects"));
    try {
      users.fields(others, "checkout-index", "--prefix=" + top + "/", "-z", "--stdin");
    } catch (GitException e) {
      throw new GitException(
          "cannot check out "
              + module.commit()
              + "; --with PATH takes a file from your checkout instead.\n"
              + e.getMessage());
    }
  }
}
