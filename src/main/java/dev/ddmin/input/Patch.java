package dev.ddmin.input;

import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.TreeDiff.Effect;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Some of the steps between two trees, taken from the first.
 *
 * @param steps never changed
 * @param clean whether it is for a clean tree, where its outcome may not be that in a used one
 */
public record Patch(TreeDiff changes, BitSet steps, boolean clean) implements Candidate {
  /** All that differs, with text split by the unit. */
  public static Patch between(FileTree before, FileTree after, Unit unit) {
    TreeDiff changes = new TreeDiff(before, after, unit);
    BitSet all = new BitSet();
    all.set(0, changes.size());
    return new Patch(changes, all, false);
  }

  public Patch with(BitSet other) {
    return new Patch(changes, other, clean);
  }

  public Patch forCleanTree() {
    return new Patch(changes, steps, true);
  }

  /** A file at a time. */
  public List<Effect> effects() {
    return changes.effects(steps);
  }

  /** The first tree, patched. As with git, a directory comes and goes with its files. */
  public FileTree tree() {
    NavigableMap<String, Entry> entries = new TreeMap<>(changes.before().entries());
    List<Effect> effects = effects();
    for (Effect effect : effects) {
      if (effect.after().isEmpty() || !effect.latest().entry().isDirectory()) {
        effect.before().ifPresent(old -> remove(entries, old.path()));
      }
    }
    for (Version fresh : effects.stream().flatMap(effect -> effect.after().stream()).toList()) {
      if (!fresh.entry().isDirectory()) {
        TreeDiff.below(entries, fresh.path()).clear();
      }
      TreeDiff.parents(fresh.path()).forEach(path -> entries.computeIfAbsent(path, this::parent));
      entries.put(fresh.path(), fresh.entry());
    }
    return new FileTree(entries);
  }

  @Override
  public Stream<Bytes> parts() {
    return Stream.concat(
        Stream.of(Bytes.utf8(clean ? "#" : "")), effects().stream().flatMap(Patch::parts));
  }

  /** The bytes that it takes out and puts in. */
  @Override
  public long size() {
    return steps.stream().mapToLong(i -> changes.file(i).size(changes.step(i))).sum();
  }

  private Entry parent(String path) {
    return TreeDiff.directory(changes.before(), path)
        .map(Version::entry)
        .orElse(FileTree.PLAIN_DIRECTORY);
  }

  private static void remove(NavigableMap<String, Entry> entries, String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (TreeDiff.below(entries, path.substring(0, end)).isEmpty()) {
        entries.remove(path.substring(0, end));
      }
    }
  }

  private static Stream<Bytes> parts(Effect effect) {
    return Stream.of(
        Bytes.utf8(effect.before().map(Version::path).orElse("")),
        Bytes.utf8(
            effect
                .after()
                .map(v -> v.entry().kind() + ":" + v.entry().mode() + ":" + v.path())
                .orElse("")),
        effect.after().map(v -> v.entry().content()).orElse(Bytes.EMPTY));
  }
}
