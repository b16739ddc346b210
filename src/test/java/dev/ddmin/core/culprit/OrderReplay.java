package dev.ddmin.core.culprit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.core.culprit.Experience.Breakage;
import dev.ddmin.core.culprit.Suspicion.Commit;
import dev.ddmin.store.TestHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Replays the output of {@link SeededFaults} as one fault a night, through a real history, and
 * prints how often the first quarter of the tests catches the fault.
 */
public final class OrderReplay {
  private static final Path MATRIX = Path.of("bench/seeded-faults.tsv");

  private record Fault(String file, List<String> tests) {}

  private OrderReplay() {}

  public static void main(String[] args) throws IOException {
    List<String> lines = Files.readAllLines(MATRIX);
    List<String> tests = lines.stream().filter(line -> !line.contains("\t")).toList();
    List<Fault> faults = new ArrayList<>();
    for (String line : lines.subList(tests.size(), lines.size())) {
      String[] fields = line.split("\t", -1);
      faults.add(
          new Fault(
              fields[0],
              Stream.of(fields[2].split(" ")).map(i -> tests.get(Integer.parseInt(i))).toList()));
    }
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(Path.of("src"))) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(path.toString(), Files.readString(path, ISO_8859_1));
      }
    }
    FileGraph graph = new FileGraph(files.keySet(), files::get, tests);
    List<String> sources = files.keySet().stream().filter(f -> f.startsWith("src/main/")).toList();
    System.out.println(faults.size() + " faults, " + tests.size() + " tests");
    System.out.println(
        "| other commits that night | random order | no history | with the history |");
    System.out.println("|---".repeat(4) + "|");
    for (int others : List.of(0, 4, 19)) {
      Path state = Files.createTempDirectory("history");
      TestHistory history = new TestHistory(state, state, System.err::println);
      Random random = new Random(2026);
      double[] found = new double[3];
      for (int night = 0; night < faults.size(); night++) {
        Fault fault = faults.get(night);
        List<Commit> commits = new ArrayList<>(List.of(new Commit("good", List.of())));
        commits.add(new Commit("fault " + night, List.of(fault.file)));
        random
            .ints(others, 0, sources.size())
            .forEach(file -> commits.add(new Commit("other", List.of(sources.get(file)))));
        List<String> shuffled = new ArrayList<>(tests);
        Collections.shuffle(shuffled, random);
        found[0] += 1 - missedByChance(tests.size(), fault.tests.size());
        found[1] += catches(new Suspicion(graph, commits, Experience.NONE).order(shuffled), fault);
        found[2] +=
            catches(
                new Suspicion(graph, commits, history.read(bad -> true)).order(shuffled), fault);
        Breakage learned = new Breakage("fault " + night, List.of(fault.file), fault.tests);
        history.add("night " + night, new Experience(List.of(learned), Map.of()));
      }
      FileUtils.deleteDirectory(state.toFile());
      double percent = 100.0 / faults.size();
      System.out.printf(
          Locale.ROOT,
          "| %d | %.1f%% | %.1f%% | %.1f%% |%n",
          others,
          found[0] * percent,
          found[1] * percent,
          found[2] * percent);
    }
  }

  private static int catches(List<String> order, Fault fault) {
    return Collections.disjoint(order.subList(0, order.size() / 4), fault.tests) ? 0 : 1;
  }

  private static double missedByChance(int tests, int failing) {
    double chance = 1;
    for (int i = 0; i < tests / 4; i++) {
      chance *= Math.max(0, tests - failing - i) / (double) (tests - i);
    }
    return chance;
  }
}
