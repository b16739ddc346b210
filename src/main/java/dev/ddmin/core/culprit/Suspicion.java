package dev.ddmin.core.culprit;

import dev.ddmin.core.culprit.Experience.Breakage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Guesses which tests some commits have broken, and which commit broke a test, after Kondareddy and
 * others, "Speculative Testing at Google with Transition Prediction" (2025). It goes by how many
 * files a commit changes, how near they are to the test, and what broke the test before.
 */
public final class Suspicion {
  /** A commit and the files that it changes. */
  public record Commit(String hash, List<String> files) {}

  // Weights are by place: a file, a directory with its slash, or this for anywhere.
  private static final String ANYWHERE = "";
  private static final Pattern PROSE = Pattern.compile("(?i)\\.(md|rst|adoc)$|(^|/)docs?/");
  private static final double ANY_FILE = 0.02;
  private static final double OF_PROSE = 0.1;
  private static final double BROKE_IT = 2;
  private static final double BESIDE_WHAT_BROKE_IT = 0.3;
  private static final double ONCE_BROKEN = 0.02;
  private static final double ITS_CULPRIT = 10;
  private static final double OLD_NEWS = 0.3;

  private final FileGraph graph;
  private final List<Commit> commits;
  private final Experience experience;
  private final Map<String, List<Breakage>> breakages = new HashMap<>();
  private final Set<String> hashes = new HashSet<>();
  // How many files the commits change at each place.
  private final Map<String, Double> changed = new HashMap<>();

  /** The commits are in the order of a bisection's, with the good end first. */
  public Suspicion(FileGraph graph, List<Commit> commits, Experience experience) {
    this.graph = graph;
    this.commits = commits;
    this.experience = experience;
    for (Breakage breakage : experience.breakages()) {
      breakage
          .tests()
          .forEach(test -> breakages.computeIfAbsent(test, any -> new ArrayList<>()).add(breakage));
    }
    commits.stream().skip(1).map(Commit::hash).forEach(hashes::add);
    commits.stream()
        .flatMap(commit -> commit.files.stream())
        .distinct()
        .forEach(file -> places(file).forEach(place -> changed.merge(place, 1.0, Double::sum)));
  }

  /** The likeliest to be newly broken first. Tests that seem alike keep their order. */
  public List<String> order(List<String> tests) {
    Map<String, Double> byHome = new HashMap<>();
    Map<String, Double> scores = new HashMap<>();
    Map<String, String> homes = new HashMap<>();
    for (String test : tests) {
      Optional<String> home = graph.home(test);
      double score =
          ANY_FILE
              + home.map(path -> byHome.computeIfAbsent(path, p -> exposure(graph.reach(p))))
                  .orElse(0.0)
              + exposure(ownWeights(test))
              + (culprits(test).isEmpty() ? 0 : ITS_CULPRIT);
      scores.put(test, score * (experience.failRates().containsKey(test) ? OLD_NEWS : 1));
      homes.put(test, home.orElse(test));
    }
    Comparator<String> likeliest = Comparator.comparing(test -> -scores.getOrDefault(test, 0.0));
    // The tests of one file break together, so each further one has less to add.
    Map<String, Integer> taken = new HashMap<>();
    for (String test : tests.stream().sorted(likeliest).toList()) {
      int place = taken.merge(homes.getOrDefault(test, test), 1, Integer::sum);
      scores.computeIfPresent(test, (name, score) -> score / Math.sqrt(place));
    }
    return tests.stream().sorted(likeliest).toList();
  }

  public Expectation expectation(String test) {
    Map<String, Double> weights = ownWeights(test);
    graph
        .home(test)
        .map(graph::reach)
        .ifPresent(near -> near.forEach((path, w) -> weights.merge(path, w, Double::sum)));
    Set<String> culprits = culprits(test);
    double rate = experience.failRates().getOrDefault(test, 1.0);
    return new Expectation(
        commit ->
            culprits.contains(commits.get(commit).hash)
                ? ITS_CULPRIT * commits.size()
                : suspicion(commits.get(commit).files, weights),
        rate < 1 ? OptionalDouble.of(rate) : OptionalDouble.empty());
  }

  public boolean isOldFailure(String test) {
    return experience.failRates().getOrDefault(test, 0.0) == 1;
  }

  /** Those of these commits that an earlier search has blamed for the test. */
  private Set<String> culprits(String test) {
    Set<String> culprits = new HashSet<>();
    breakages.getOrDefault(test, List.of()).forEach(breakage -> culprits.add(breakage.commit()));
    culprits.retainAll(hashes);
    return culprits;
  }

  /** By the test's name and its past. */
  private Map<String, Double> ownWeights(String test) {
    Map<String, Double> weights = graph.namesakes(test);
    for (Breakage breakage : breakages.getOrDefault(test, List.of())) {
      weights.merge(ANYWHERE, ONCE_BROKEN, Double::sum);
      int files = breakage.files().size();
      for (String file : breakage.files()) {
        weights.merge(file, BROKE_IT / Math.sqrt(files), Double::sum);
        weights.merge(directory(file), BESIDE_WHAT_BROKE_IT / files, Double::sum);
      }
    }
    return weights;
  }

  private double exposure(Map<String, Double> weights) {
    return weights.entrySet().stream()
        .mapToDouble(place -> place.getValue() * changed.getOrDefault(place.getKey(), 0.0))
        .sum();
  }

  /** It grows with a commit's size, but slowly: the largest commits are mechanical. */
  private static double suspicion(List<String> files, Map<String, Double> weights) {
    double sum = ANY_FILE * OF_PROSE;
    for (String file : files) {
      double weight =
          ANY_FILE + places(file).stream().mapToDouble(p -> weights.getOrDefault(p, 0.0)).sum();
      sum += weight * (PROSE.matcher(file).find() ? OF_PROSE : 1) / Math.sqrt(files.size());
    }
    return sum;
  }

  private static List<String> places(String file) {
    return List.of(file, directory(file), ANYWHERE);
  }

  private static String directory(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/'))) + "/";
  }
}
