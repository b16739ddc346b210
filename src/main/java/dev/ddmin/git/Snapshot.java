package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.oracle.workspace.TreeLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A revision's files as they are stored, and what it takes to make a checkout of them. */
public final class Snapshot {
  private final FileTree committed;
  private final FileTree files;
  // Each comes after those that it lies in.
  private final List<ModuleCommit> modules;

  Snapshot(FileTree committed, FileTree files, List<ModuleCommit> modules) {
    this.committed = committed;
    this.files = files;
    this.modules = modules;
  }

  public FileTree files() {
    return files;
  }

  /** The same revision with other files, which are not committed. */
  public Snapshot with(FileTree others) {
    return new Snapshot(committed, others, modules);
  }

  /** The same revision with another's files and submodules. */
  Snapshot with(Snapshot other) {
    return new Snapshot(committed, other.files, other.modules);
  }

  ModuleCommit top() {
    return modules.get(0);
  }

  Optional<Repository> submodule(String path) {
    return modules.stream()
        .filter(module -> module.prefix().equals(path + "/"))
        .map(
            module ->
                new Repository(module.checkout(), module.store().directory, module.store().git))
        .findFirst();
  }

  /** A checkout of the revision that has these files, with what differs left uncommitted. */
  public TreeLayout checkout(FileTree tree) {
    List<ModuleCommit> present =
        modules.stream()
            .filter(module -> module.prefix().isEmpty() || isDirectory(tree, module.prefix()))
            .toList();
    SortedMap<String, Entry> entries = new TreeMap<>(tree.entries());
    for (ModuleCommit module : present) {
      entries.putAll(module.store().borrower(module.prefix() + ".git", module.commit()));
    }
    return new TreeLayout(
        new FileTree(entries),
        (root, written) -> {
          // Git looks into a submodule when it checks the repository around it.
          for (int i = present.size() - 1; i >= 0; i--) {
            ModuleCommit module = present.get(i);
            new ModuleCheckout(module, root, filesOf(module, committed), filesOf(module, tree))
                .finish(written);
          }
        });
  }

  /** The pointers of Git LFS whose objects are not at hand, by their paths. */
  public SortedMap<String, Bytes> absentObjects() {
    SortedMap<String, Bytes> absent = new TreeMap<>();
    for (ModuleCommit module : modules) {
      filesOf(module, files)
          .forEach(
              (path, entry) ->
                  LfsPointer.parse(entry.content())
                      .filter(pointer -> pointer.object(module.store()).isEmpty())
                      .ifPresent(pointer -> absent.put(module.prefix() + path, entry.content())));
    }
    return absent;
  }

  /** The files and links of a tree that are a module's own, by their paths in it. */
  private Map<String, Entry> filesOf(ModuleCommit module, FileTree tree) {
    String prefix = module.prefix();
    List<String> inner =
        modules.stream()
            .map(ModuleCommit::prefix)
            .filter(other -> other.length() > prefix.length())
            .toList();
    Map<String, Entry> own = new LinkedHashMap<>();
    tree.entries()
        .forEach(
            (path, entry) -> {
              if (!entry.isDirectory()
                  && path.startsWith(prefix)
                  && inner.stream().noneMatch(path::startsWith)) {
                own.put(path.substring(prefix.length()), entry);
              }
            });
    return own;
  }

  private static boolean isDirectory(FileTree tree, String prefix) {
    Entry entry = tree.entries().get(prefix.substring(0, prefix.length() - 1));
    return entry != null && entry.isDirectory();
  }
}
