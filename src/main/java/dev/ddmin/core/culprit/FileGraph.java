package dev.ddmin.core.culprit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which files of a project name which others, and where its tests are. It stands in for a build
 * graph, in any language: a file that has the word Parser is taken to use Parser.java.
 */
public final class FileGraph {
  private static final Pattern IDENTIFIER = Pattern.compile("\\w+");
  private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\\d+");
  private static final Pattern FOR_TESTS = Pattern.compile("(?i:test|spec)|IT\\.");
  private static final Set<String> NAMED_BY_DIRECTORY = Set.of("__init__", "index", "mod");
  private static final int STEPS = 4;
  private static final double DECAY = 0.4;
  private static final int MOST_NAMESAKES = 50;
  private static final int LONGEST_STEM = 5;

  private final UnaryOperator<String> texts;
  private final Map<String, List<String>> byStem = new HashMap<>();
  private final Map<String, List<String>> byWords = new HashMap<>();
  private final Map<String, List<String>> byKeyword = new HashMap<>();
  private final Map<String, Set<String>> stemsIn = new HashMap<>();

  /** The texts are by path, and may be empty for what is no source code. */
  public FileGraph(Collection<String> paths, UnaryOperator<String> texts, List<String> tests) {
    this.texts = texts;
    Set<String> keywords = tests.stream().map(FileGraph::keyword).collect(Collectors.toSet());
    for (String path : paths) {
      add(byStem, stem(path), path);
      add(byWords, String.join("", words(stem(path))), path);
    }
    for (String path : paths) {
      Set<String> identifiers = new HashSet<>(identifiers(texts.apply(path)));
      identifiers.stream().filter(keywords::contains).forEach(word -> add(byKeyword, word, path));
      stemsIn.put(
          path, identifiers.stream().filter(byStem::containsKey).collect(Collectors.toSet()));
    }
  }

  /** The likeliest file for a test to be written in. */
  Optional<String> home(String test) {
    List<String> parts = identifiers(test);
    List<String> holders = byKeyword.getOrDefault(keyword(test), List.of());
    return Stream.concat(
            parts.stream().flatMap(part -> byStem.getOrDefault(part, List.of()).stream()),
            holders.stream())
        .max(
            Comparator.comparingLong(
                path ->
                    (holders.contains(path) ? 3 : 0)
                        + (parts.contains(stem(path)) ? 3 : 0)
                        + (FOR_TESTS.matcher(path).find() ? 4 : 0)
                        + identifiers(path).stream().filter(parts::contains).count()));
  }

  /** Whether another version of the project seems to lack a test that this one has. */
  public boolean isMissing(String test, Collection<String> paths, UnaryOperator<String> others) {
    Optional<String> home = home(test).filter(FOR_TESTS.asPredicate());
    if (home.isEmpty()) {
      return false;
    }
    String keyword = keyword(test);
    boolean isNamedInside = identifiers(texts.apply(home.get())).contains(keyword);
    // Its file may have moved.
    return paths.stream()
        .filter(path -> fileName(path).equals(fileName(home.get())))
        .noneMatch(path -> !isNamedInside || identifiers(others.apply(path)).contains(keyword));
  }

  /** The files that this one leads to, from 1 for itself to less with each step. */
  Map<String, Double> reach(String start) {
    Map<String, Double> reached = new HashMap<>(Map.of(start, 1.0));
    Map<String, Double> frontier = Map.copyOf(reached);
    for (int step = 0; step < STEPS; step++) {
      Map<String, Double> next = new HashMap<>();
      frontier.forEach(
          (path, weight) -> {
            for (String stem : stemsIn.getOrDefault(path, Set.of())) {
              List<String> named = byStem.getOrDefault(stem, List.of());
              double share = weight * DECAY / Math.sqrt(named.size());
              named.stream()
                  .filter(other -> share > reached.getOrDefault(other, 0.0))
                  .forEach(other -> next.merge(other, share, Math::max));
            }
          });
      reached.putAll(next);
      frontier = next;
    }
    return reached;
  }

  /** The files whose names are in a test's, as parser.py is in test_parser. */
  Map<String, Double> namesakes(String test) {
    List<String> words = words(test);
    Map<String, Double> namesakes = new HashMap<>();
    for (int start = 0; start < words.size(); start++) {
      for (int end = start + 1; end <= Math.min(words.size(), start + LONGEST_STEM); end++) {
        List<String> paths =
            byWords.getOrDefault(String.join("", words.subList(start, end)), List.of());
        paths.forEach(path -> namesakes.put(path, 0.5 / paths.size()));
      }
    }
    return namesakes;
  }

  /** The last identifier of a test's name, before any parameters. */
  private static String keyword(String test) {
    List<String> parts = identifiers(test.replaceFirst("(?s)[\\[(].*|\\.\\w{1,3}$", ""));
    return parts.isEmpty() ? "" : parts.get(parts.size() - 1);
  }

  private static String stem(String path) {
    String name = fileName(path);
    String stem = name.replaceFirst("(?s)(?<=.)\\..*", "");
    return NAMED_BY_DIRECTORY.contains(stem) && !name.equals(path)
        ? fileName(path.substring(0, path.lastIndexOf('/')))
        : stem;
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static void add(Map<String, List<String>> index, String key, String path) {
    List<String> paths = index.computeIfAbsent(key, any -> new ArrayList<>());
    if (paths.size() < MOST_NAMESAKES) {
      paths.add(path);
    }
  }

  private static List<String> identifiers(String text) {
    return IDENTIFIER.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<String> words(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }
}
