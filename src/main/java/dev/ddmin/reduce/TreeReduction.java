package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parsers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The search that reduces a failing directory: whole files first, then the files of each language
 * together, then each file alone, until nothing more can go. Close it when the search is over.
 */
public final class TreeReduction implements AutoCloseable {
  /** The reduced tree, of which no file and no single one of these units can be removed. */
  public record Result(FileTree tree, List<Unit> minimalBy) {}

  /**
   * A tree on its way.
   *
   * @param bundled the files that the passes have been over
   * @param finished the files that were 1-minimal when they last had their turn
   */
  private record Progress(FileTree tree, Set<String> bundled, Map<String, Reduced> finished) {
    /** A file that has taken in another starts afresh. */
    Progress with(FileTree other) {
      List<String> changed =
          other.entries().keySet().stream()
              .filter(path -> !other.content(path).equals(tree.content(path)))
              .toList();
      Progress next = new Progress(other, new HashSet<>(bundled), new HashMap<>(finished));
      changed.forEach(next.bundled::remove);
      changed.forEach(next.finished::remove);
      return next;
    }

    Progress with(String path, Reduced file) {
      Map<String, Reduced> more = new HashMap<>(finished);
      more.put(path, file);
      return new Progress(tree.with(Map.of(path, file.bytes())), bundled, more);
    }
  }

  private final FileTree input;
  private final Strategy strategy;
  private final Parsers parsers;
  private final Map<String, Reducer> reducers = new HashMap<>();

  public TreeReduction(FileTree input, Strategy strategy, Consumer<String> notices) {
    this.input = input;
    this.strategy = strategy;
    this.parsers = new Parsers(notices);
  }

  /** Each candidate that fails is the best so far, and the last of them is the result. */
  public Search<FileTree, Result> search() {
    return prune(input)
        .then(this::bundles)
        .then(this::rounds)
        .map(tree -> new Result(tree, strategy.units()));
  }

  private Search<FileTree, FileTree> prune(FileTree tree) {
    return new Pruning(tree)
        .search(
            path ->
                !strategy.keep().isEmpty() && isFile(path) && !reducer(path).allows(Bytes.EMPTY));
  }

  private Search<FileTree, Progress> bundles(FileTree tree) {
    Map<Language, List<String>> groups =
        files(tree).stream()
            .filter(path -> language(path).declaresNames() && reducer(path).usesPasses())
            .filter(path -> Bundle.canHold(tree.content(path)))
            .collect(
                Collectors.groupingBy(this::language, LinkedHashMap::new, Collectors.toList()));
    // C++ files use what C headers declare.
    for (Language dialect : List.copyOf(groups.keySet())) {
      for (Language base : List.copyOf(groups.keySet())) {
        List<String> paths = groups.get(dialect);
        if (paths != null && dialect.includes(base)) {
          paths.addAll(groups.remove(base));
        }
      }
    }
    Set<String> bundled =
        groups.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    return each(
            List.copyOf(groups.entrySet()),
            0,
            tree,
            (now, group) -> together(new Bundle(now, group.getValue()), group.getKey()))
        .map(reduced -> new Progress(reduced, bundled, Map.of()));
  }

  private Search<FileTree, FileTree> together(Bundle bundle, Language language) {
    Bytes text = bundle.text();
    return new Reducer(text, strategy, language, parsers)
        .improve(text)
        .only(bundle::hasEveryFile)
        .asking(bundle::unpack)
        .map(bundle::unpack);
  }

  /** A round that changes nothing has proven every file minimal beside the others as they are. */
  private Search<FileTree, FileTree> rounds(Progress start) {
    return prune(start.tree)
        .then(this::inlineIncludes)
        .then(inlined -> each(files(inlined), 0, start.with(inlined), this::alone))
        .then(end -> end.tree.equals(start.tree) ? join(end) : rounds(end));
  }

  /** Tries each file of a language with the next, both ways round. */
  private Search<FileTree, FileTree> join(Progress minimal) {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    Map<Language, String> previous = new HashMap<>();
    for (String path : new TreeSet<>(files(minimal.tree))) {
      String other =
          language(path).declaresNames() && reducer(path).usesPasses()
              ? previous.put(language(path), path)
              : null;
      if (other != null) {
        pairs.addAll(List.of(Map.entry(path, other), Map.entry(other, path)));
      }
    }
    return each(
            pairs,
            0,
            minimal.tree,
            (tree, pair) -> Joins.append(tree, pair.getKey(), pair.getValue(), this::allows))
        .then(
            tree ->
                tree.equals(minimal.tree) ? new Search.Done<>(tree) : rounds(minimal.with(tree)));
  }

  private boolean allows(String path, Bytes text) {
    return reducer(path).allows(text);
  }

  private Search<FileTree, FileTree> inlineIncludes(FileTree tree) {
    Includes includes =
        new Includes(
            tree,
            files(tree).stream().filter(path -> reducer(path).usesPasses()).toList(),
            this::language,
            this::allows);
    return each(includes.files(), 0, tree, includes::inline);
  }

  private Search<FileTree, Progress> alone(Progress progress, String path) {
    Reducer reducer = reducer(path);
    Bytes text = progress.tree.content(path);
    Reduced earlier = progress.finished.get(path);
    // Many a file only has to be there.
    return new Search.Ask<Bytes, Boolean>(
            Bytes.EMPTY, "files", 0.2, outcome -> new Search.Done<>(outcome == FAIL))
        .only(reducer::allows)
        .then(
            emptied -> {
              if (emptied) {
                return new Search.Done<>(new Reduced(Bytes.EMPTY, strategy.units(), false));
              }
              if (earlier != null) {
                return reducer.prove(earlier);
              }
              return progress.bundled.contains(path) ? reducer.finish(text) : reducer.search(text);
            })
        .asking(content -> progress.tree.with(Map.of(path, content)))
        .map(reduced -> progress.with(path, reduced));
  }

  private static <T, S> Search<FileTree, S> each(
      List<T> items, int from, S state, BiFunction<S, T, Search<FileTree, S>> step) {
    return from == items.size()
        ? new Search.Done<>(state)
        : step.apply(state, items.get(from)).then(next -> each(items, from + 1, next, step));
  }

  /** The files with something in them, the largest first. */
  private List<String> files(FileTree tree) {
    return tree.entries().keySet().stream()
        .filter(path -> isFile(path) && !tree.content(path).isEmpty())
        .sorted(Comparator.comparingInt(path -> -tree.content(path).length()))
        .toList();
  }

  private boolean isFile(String path) {
    return input.entry(path).kind() == FileTree.Kind.FILE;
  }

  private Language language(String path) {
    return strategy.languageOf(path.substring(path.lastIndexOf('/') + 1), input.content(path));
  }

  private Reducer reducer(String path) {
    return reducers.computeIfAbsent(
        path, p -> new Reducer(input.content(p), strategy, language(p), parsers));
  }

  @Override
  public void close() {
    parsers.close();
  }
}
