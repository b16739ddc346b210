package dev.ddmin.input;

import dev.ddmin.core.Difference;
import dev.ddmin.input.FileChange.Action;
import dev.ddmin.input.FileChange.Step;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All the steps from one tree to another, numbered in a row, file after file. */
public final class TreeDiff {
  /** A file before and after a patch. Where a version is missing, so is the file. */
  public record Effect(Optional<Version> before, Optional<Version> after) {
    /** The last version that there is. */
    public Version latest() {
      return after.or(() -> before).orElseThrow();
    }

    /** The file's bytes before and after; a missing file has none. */
    public Difference<Bytes> contents() {
      return new Difference<>(content(before), content(after));
    }

    private static Bytes content(Optional<Version> file) {
      return file.map(version -> version.entry().content()).orElse(Bytes.EMPTY);
    }
  }

  private final FileTree before;
  private final List<FileChange> files;
  private final int[] firstStep;
  private final int[] fileOfStep;
  // The step that frees each path which the second tree has no file at.
  private final NavigableMap<String, Integer> vacating = new TreeMap<>();

  /** Text is split by the unit. */
  public TreeDiff(FileTree before, FileTree after, Unit unit) {
    this.before = before;
    files =
        Stream.concat(
                pair(versions(before), versions(after), unit).stream(),
                directories(before, after, unit).stream())
            .sorted(Comparator.comparing(f -> f.after().or(f::before).orElseThrow().path()))
            .toList();
    firstStep = new int[files.size() + 1];
    for (int i = 0; i < files.size(); i++) {
      firstStep[i + 1] = firstStep[i] + files.get(i).steps().size();
    }
    fileOfStep =
        IntStream.range(0, files.size())
            .flatMap(i -> files.get(i).steps().stream().mapToInt(step -> i))
            .toArray();
    for (int i = 0; i < size(); i++) {
      if (step(i).action() == Action.DELETE || step(i).action() == Action.RENAME) {
        vacating.put(file(i).before().orElseThrow().path(), i);
      }
    }
  }

  public FileTree before() {
    return before;
  }

  public List<FileChange> files() {
    return files;
  }

  /** The number of steps. */
  public int size() {
    return fileOfStep.length;
  }

  public int fileNumber(int step) {
    return fileOfStep[step];
  }

  public FileChange file(int step) {
    return files.get(fileOfStep[step]);
  }

  public Step step(int step) {
    return file(step).steps().get(step - firstStep[fileOfStep[step]]);
  }

  /** The text that a step takes out. */
  public Bytes removed(int step) {
    return file(step).removed(step(step));
  }

  /** The text that a step puts in. */
  public Bytes added(int step) {
    return file(step).added(step(step));
  }

  /** What these steps do, along with those that must make room for them. */
  List<Effect> effects(BitSet steps) {
    BitSet taken = (BitSet) steps.clone();
    while (true) {
      List<Effect> effects = new ArrayList<>();
      for (int i = taken.nextSetBit(0);
          i >= 0;
          i = taken.nextSetBit(firstStep[fileOfStep[i] + 1])) {
        BitSet own = taken.get(firstStep[fileOfStep[i]], firstStep[fileOfStep[i] + 1]);
        effects.add(new Effect(file(i).before(), file(i).apply(own)));
      }
      int count = taken.cardinality();
      effects.stream()
          .flatMap(effect -> effect.after.stream())
          .flatMap(this::inTheWayOf)
          .forEach(taken::set);
      if (taken.cardinality() == count) {
        return effects;
      }
    }
  }

  /** A path cannot be both a file and a directory. */
  private Stream<Integer> inTheWayOf(Version version) {
    String path = version.path();
    return Stream.concat(
        parents(path).filter(vacating::containsKey).map(vacating::get),
        version.entry().isDirectory()
            ? Stream.ofNullable(vacating.get(path))
            : below(vacating, path).values().stream());
  }

  /** The directories above a path, outermost first. */
  static Stream<String> parents(String path) {
    return IntStream.range(0, path.length())
        .filter(i -> path.charAt(i) == '/')
        .mapToObj(i -> path.substring(0, i));
  }

  static <T> Map<String, T> below(NavigableMap<String, T> paths, String directory) {
    return paths.subMap(directory + '/', directory + (char) ('/' + 1));
  }

  private static List<FileChange> pair(
      SortedMap<String, Version> old, SortedMap<String, Version> fresh, Unit unit) {
    List<Version> gone = old.values().stream().filter(v -> !fresh.containsKey(v.path())).toList();
    Map<String, Version> origins =
        Renaming.origins(
            gone, fresh.values().stream().filter(v -> !old.containsKey(v.path())).toList());
    Set<String> moved = new HashSet<>(origins.values().stream().map(Version::path).toList());
    List<FileChange> files = new ArrayList<>();
    for (Version version : fresh.values()) {
      Version same = old.get(version.path());
      if (!version.equals(same)) {
        Version origin = same == null ? origins.get(version.path()) : same;
        files.add(new FileChange(Optional.ofNullable(origin), Optional.of(version), unit));
      }
    }
    gone.stream()
        .filter(version -> !moved.contains(version.path()))
        .forEach(v -> files.add(new FileChange(Optional.of(v), Optional.empty(), unit)));
    return files;
  }

  /** What happens to directories, beyond that they come and go with their files. */
  private static List<FileChange> directories(FileTree before, FileTree after, Unit unit) {
    List<FileChange> changes = new ArrayList<>();
    Set<String> wereFilled = filled(before);
    Set<String> areFilled = filled(after);
    for (String path : after.entries().keySet()) {
      Optional<Version> fresh = directory(after, path);
      boolean isFilled = areFilled.contains(path);
      // One that loses all its files has to be made anew.
      Optional<Version> old =
          directory(before, path).filter(version -> isFilled || !wereFilled.contains(path));
      boolean follows =
          old.isPresent()
              ? old.equals(fresh)
              : isFilled && after.entry(path).equals(FileTree.PLAIN_DIRECTORY);
      if (fresh.isPresent() && !follows) {
        changes.add(new FileChange(old, fresh, unit));
      }
    }
    for (String path : before.entries().keySet()) {
      Optional<Version> old = directory(before, path);
      if (old.isPresent() && !wereFilled.contains(path) && directory(after, path).isEmpty()) {
        changes.add(new FileChange(old, Optional.empty(), unit));
      }
    }
    return changes;
  }

  private static Set<String> filled(FileTree tree) {
    return tree.entries().keySet().stream()
        .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))))
        .collect(Collectors.toSet());
  }

  static Optional<Version> directory(FileTree tree, String path) {
    return Optional.ofNullable(tree.entries().get(path))
        .filter(Entry::isDirectory)
        .map(entry -> new Version(path, entry));
  }

  private static SortedMap<String, Version> versions(FileTree tree) {
    SortedMap<String, Version> versions = new TreeMap<>();
    tree.entries().entrySet().stream()
        .filter(named -> named.getValue().kind() != Kind.DIRECTORY)
        .forEach(
            named -> versions.put(named.getKey(), new Version(named.getKey(), named.getValue())));
    return versions;
  }
}
