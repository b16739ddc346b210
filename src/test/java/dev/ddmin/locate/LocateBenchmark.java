package dev.ddmin.locate;

import dev.ddmin.Requests;
import dev.ddmin.Tools;
import dev.ddmin.coverage.Line;
import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.process.Shell;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.workflow.locate.LocateRequest;
import dev.ddmin.workflow.locate.LocateResult;
import dev.ddmin.workflow.locate.LocateWorkflow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * Seeds faults into two example programs, and says how far down each ranking puts them. The
 * argument is the number of faults for each program. Run it from the project's root.
 */
public final class LocateBenchmark {
  private static final double JUMP_CHANCE = 0.5;
  private static final List<Subject> SUBJECTS =
      List.of(
          new Subject("calc/calc.py", "true", "python3 tidy.py", "python3 -E tidy.py"),
          new Subject("table/table.c", "gcc -w $COVERAGE table.c -o table", "./table", "./table"));
  // Each is a slip: what is written, and what it becomes.
  private static final List<List<String>> SLIPS =
      Stream.of(
              " < , <= ",
              " > , >= ",
              " >= , > ",
              " == , != ",
              " != , == ",
              " + , - ",
              " - , + ",
              " * , + ",
              " && , || ",
              " || , && ",
              " and , or ",
              " 0, 1",
              " 1, 2",
              "True,False",
              "False,True")
          .map(slip -> List.of(slip.split(",")))
          .toList();

  /** The commands start in a directory that has the program. */
  private record Subject(String path, String build, String run, String runReference) {
    Path source() {
      return Path.of("examples", path);
    }
  }

  private record Fault(int line, String text) {}

  private LocateBenchmark() {}

  public static void main(String[] args) throws Exception {
    int faults = args.length > 0 ? Integer.parseInt(args[0]) : 10;
    System.out.println(
        "| program | ranking | standard rank score, mean | median | hitting-time rank, mean |"
            + " median |");
    System.out.println("|---|---|--:|--:|--:|--:|");
    for (Subject subject : SUBJECTS) {
      Path work = Files.createTempDirectory("ddmin-bench-").toRealPath();
      try {
        measure(subject, faults, work).forEach((ranking, ranks) -> print(subject, ranking, ranks));
      } finally {
        FileUtils.deleteDirectory(work.toFile());
      }
    }
  }

  private static Map<String, List<double[]>> measure(Subject subject, int wanted, Path work)
      throws Exception {
    List<String> lines = Files.readAllLines(subject.source());
    build(subject, lines, work.resolve("reference"), "");
    Path input = subject.source().resolveSibling("good.txt").toAbsolutePath();
    // It exits 0 if the two differ, and 125 if the reference rejects the input.
    String oracle =
        "expected=$(cd %1$s/reference && %2$s \"$1\") || exit 125; cd %1$s/seeded; [ \"$(%3$s \"$1\")\" != \"$expected\" ]"
            .formatted(Shell.quote(work.toString()), subject.runReference, subject.run);
    Map<String, List<double[]>> ranks = new LinkedHashMap<>();
    Iterator<Fault> faults = faultsIn(lines).iterator();
    for (int measured = 0; measured < wanted && faults.hasNext(); ) {
      Fault fault = faults.next();
      List<String> seeded = new ArrayList<>(lines);
      seeded.set(fault.line - 1, fault.text);
      Path source = build(subject, seeded, work.resolve("seeded"), "--coverage");
      String check =
          "cd "
              + Shell.quote(work + "/seeded")
              + " && timeout 5 "
              + subject.run
              + " \"$1\" && { "
              + oracle
              + "; }";
      // The example input must show it, and by wrong output alone: a stack would give it away.
      if (Tools.run("", "sh", "-c", check, "sh", input.toString()).status() != 0) {
        continue;
      }
      try {
        LocateResult.Answer answer = locate(oracle, input, source, work);
        Map<String, double[]> ofFault = ranks(answer, new Line(source, fault.line));
        ofFault.forEach(
            (ranking, rank) -> ranks.computeIfAbsent(ranking, any -> new ArrayList<>()).add(rank));
        System.err.println(
            subject.path
                + ":"
                + fault.line
                + ": "
                + fault.text.strip()
                + "  "
                + ofFault.values().stream().map(rank -> rank[0]).toList());
        measured++;
      } catch (Problem problem) {
        if (problem.reason != Problem.Reason.EMPTY_FAILS) {
          throw problem;
        }
      }
    }
    return ranks;
  }

  /** One slip in each line that has room for one, in a fixed random order. */
  private static List<Fault> faultsIn(List<String> lines) {
    Random random = new Random(1);
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      List<List<String>> slips =
          SLIPS.stream()
              .filter(slip -> line.startsWith(" ") && line.contains(slip.get(0)))
              .toList();
      if (!slips.isEmpty()) {
        List<String> slip = slips.get(random.nextInt(slips.size()));
        faults.add(new Fault(i + 1, line.replaceFirst(Pattern.quote(slip.get(0)), slip.get(1))));
      }
    }
    Collections.shuffle(faults, random);
    return faults;
  }

  private static Path build(Subject subject, List<String> lines, Path directory, String flags)
      throws IOException {
    FileUtils.deleteDirectory(directory.toFile());
    FileUtils.copyDirectory(subject.source().resolveSibling("").toFile(), directory.toFile());
    Path source = Files.write(directory.resolve(subject.source().getFileName()), lines);
    Tools.Result built =
        Tools.run(
            "",
            "sh",
            "-c",
            "cd \"$1\" && COVERAGE=$2 && " + subject.build,
            "sh",
            directory.toString(),
            flags);
    if (built.status() != 0) {
      throw new IOException(built.output());
    }
    return source;
  }

  private static LocateResult.Answer locate(String oracle, Path input, Path source, Path work)
      throws IOException, Stopped {
    SearchRequest search =
        new SearchRequest(Requests.script(oracle, false).oracle(), Optional.of("-"), false, false);
    try (SearchRuntime runtime = Requests.runtime(work.resolve("journals"), Long.MAX_VALUE)) {
      LocateRequest request =
          new LocateRequest(
              search,
              FileInput.read(input.toString()),
              new Strategy(Strategy.Algorithm.AUTO, List.of()),
              List.of(source),
              List.of(),
              Optional.empty(),
              true,
              false);
      return LocateWorkflow.run(request, runtime).answer().orElseThrow();
    }
  }

  /** For each ranking, both rank scores among the lines that the reduced input runs. */
  private static Map<String, double[]> ranks(LocateResult.Answer answer, Line fault) {
    Spectrum spectrum = answer.spectrum();
    List<Line> lines =
        Stream.concat(spectrum.points().stream().map(Line::of), Stream.of(fault))
            .distinct()
            .toList();
    boolean[][] linked = links(lines, new Outline(answer.sources().read(fault.file())));
    Baselines baselines = new Baselines(spectrum);
    Map<String, Map<Line, Double>> rankings = new LinkedHashMap<>();
    rankings.put("Ochiai", baselines.ochiai());
    rankings.put("Relative F1", baselines.relativeF1());
    baselines.swrw().ifPresent(scores -> rankings.put("SWRW", scores));
    if (fault.file().toString().endsWith(".py")) {
      rankings.put(
          "ddmin, without forcing",
          scores(new Ranking(spectrum, List.of(), List.of(), answer.sources()::read)));
    }
    rankings.put("ddmin", scores(answer.ranking()));
    Map<String, double[]> ranks = new LinkedHashMap<>();
    rankings.forEach(
        (name, ofLines) -> {
          double[] scores =
              lines.stream().mapToDouble(line -> ofLines.getOrDefault(line, -2.0)).toArray();
          int at = lines.indexOf(fault);
          ranks.put(
              name,
              new double[] {
                RankScores.standard(scores, at),
                RankScores.hittingTime(scores, linked, JUMP_CHANCE, at)
              });
        });
    return ranks;
  }

  private static Map<Line, Double> scores(Ranking ranking) {
    return ranking.lines().stream().collect(Collectors.toMap(Suspect::line, Suspect::score));
  }

  /** Lines of one function are linked. The edges that coverage has all lie within one. */
  private static boolean[][] links(List<Line> lines, Outline outline) {
    boolean[][] linked = new boolean[lines.size()][lines.size()];
    for (int i = 0; i < lines.size(); i++) {
      for (int j = 0; j < lines.size(); j++) {
        linked[i][j] =
            i != j
                && outline.functionOf(lines.get(i).number())
                    == outline.functionOf(lines.get(j).number());
      }
    }
    return linked;
  }

  private static void print(Subject subject, String ranking, List<double[]> ranks) {
    StringBuilder row =
        new StringBuilder("| `" + subject.source().getFileName() + "` | " + ranking + " |");
    for (int kind : List.of(0, 1)) {
      double[] sorted = ranks.stream().mapToDouble(rank -> rank[kind]).sorted().toArray();
      double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
      row.append(
          String.format(
              Locale.ROOT,
              " %.1f | %.1f |",
              Arrays.stream(sorted).average().orElseThrow(),
              median));
    }
    System.out.println(row);
  }
}
