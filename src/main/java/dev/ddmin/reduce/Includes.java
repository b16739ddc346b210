package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static java.util.stream.Collectors.joining;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Size;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Language.Include;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Puts a file's text in the place of each {@code #include "x.h"} or import of it, and deletes the
 * file.
 */
final class Includes {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$(\\d)|TEXT");

  private final List<String> paths;
  private final BiPredicate<String, Bytes> allows;
  // For each included file, the files that include it, and how they do.
  private final SortedMap<String, Map<String, Include>> includers = new TreeMap<>();

  /**
   * Finds the directives in these files of the tree.
   *
   * @param allows whether a file may have a text
   */
  Includes(
      FileTree tree,
      List<String> paths,
      Function<String, Language> languages,
      BiPredicate<String, Bytes> allows) {
    this.paths = paths;
    this.allows = allows;
    for (String path : paths) {
      languages.apply(path).include().ifPresent(form -> scan(path, tree.content(path), form));
    }
  }

  /** The files that another includes. */
  List<String> files() {
    return List.copyOf(includers.keySet());
  }

  /** The tree may have lost other files since the directives were found. */
  Search<FileTree, FileTree> inline(FileTree tree, String file) {
    Map<String, Bytes> changed = new HashMap<>();
    includers
        .getOrDefault(file, Map.of())
        .forEach(
            (path, form) -> {
              if (tree.entries().containsKey(path)) {
                changed.put(path, expanded(tree, path, form, file));
              }
            });
    FileTree inlined = tree.with(changed).only(path -> !path.equals(file));
    boolean worthAsking =
        !changed.isEmpty()
            && Size.isSmaller(inlined, tree)
            && allows.test(file, Bytes.EMPTY)
            && changed.keySet().stream().allMatch(path -> allows.test(path, inlined.content(path)));
    return worthAsking
        ? new Search.Ask<>(
            inlined, "include", 0.7, outcome -> new Search.Done<>(outcome == FAIL ? inlined : tree))
        : new Search.Done<>(tree);
  }

  private void scan(String path, Bytes text, Include form) {
    form.directive()
        .matcher(text.latin1())
        .results()
        .flatMap(directive -> resolve(path, form, directive).stream())
        .forEach(file -> includers.computeIfAbsent(file, f -> new HashMap<>()).put(path, form));
  }

  private Bytes expanded(FileTree tree, String path, Include form, String file) {
    // The last line may be a comment, which must not take in what follows the directive.
    String text = tree.content(file).latin1().replaceFirst("(?<!\n)\\z", "\n");
    String includer = tree.content(path).latin1();
    Predicate<MatchResult> namesFile =
        directive -> resolve(path, form, directive).filter(file::equals).isPresent();
    StringBuilder expanded = new StringBuilder();
    List<MatchResult> directives =
        form.directive().matcher(includer).results().filter(namesFile).toList();
    Pattern qualifiers = qualifiers(directives);
    int at = 0;
    for (MatchResult directive : directives) {
      expanded.append(qualifiers.matcher(includer.substring(at, directive.start())).replaceAll(""));
      expanded.append(filled(form.replacement(), directive, text));
      at = directive.end();
    }
    return Bytes.ofLatin1(expanded + qualifiers.matcher(includer.substring(at)).replaceAll(""));
  }

  /** Matches the {@code m.} of {@code m.f()}, for each name that the directives give the module. */
  private static Pattern qualifiers(List<MatchResult> directives) {
    String names =
        directives.stream()
            .flatMap(
                directive ->
                    IntStream.rangeClosed(2, directive.groupCount()).mapToObj(directive::group))
            .filter(Objects::nonNull)
            .map(name -> "|" + Pattern.quote(name))
            .collect(joining());
    return Pattern.compile("(?<![\\w./])(?:(?!)" + names + ")\\.");
  }

  /** The search path is unknown, so any file that ends in the name may be meant: the nearest. */
  private Optional<String> resolve(String from, Include form, MatchResult directive) {
    String directory = from.substring(0, from.lastIndexOf('/') + 1);
    return form.paths().stream()
        .map(template -> Bytes.ofLatin1(filled(template, directive, "")).toString())
        .map(name -> "/" + name.replaceFirst("^[./]*/", ""))
        .flatMap(name -> paths.stream().filter(path -> ("/" + path).endsWith(name)))
        .filter(path -> !path.equals(from))
        .min(
            Comparator.comparing((String path) -> !path.startsWith(directory))
                .thenComparingInt(String::length));
  }

  private static String filled(String template, MatchResult directive, String text) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    place.group(1) == null
                        ? text
                        : directive.group(Integer.parseInt(place.group(1)))));
  }
}
