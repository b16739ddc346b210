package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.groupingBy;

import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.SourceFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The lines of a failing run, the likeliest fault first.
 *
 * <p>Coverage shows where runs part, and the fault is often a little before: a check that is
 * missing, or an argument that is wrong. So a line passes some of its blame to those that run
 * around it, and to its callers.
 */
public final class Ranking {
  private static final double TO_THE_LINE_BEFORE = 0.7;
  private static final double TO_THE_LINE_AFTER = 0.4;
  private static final double FOR_EACH_LINE_MORE = 0.9;
  private static final int FARTHEST = 11;
  private static final double TO_A_CALLER = 0.5;
  private static final double FOR_EACH_FRAME = 0.8;
  // So that what every failing run executes comes before what only some do.
  private static final double FOR_ANY_SUSPECT = 1e-3;
  private static final int FEW_PASSING = 5;
  private static final double MANY_ON_THE_SAME_LINES = 0.25;
  private static final double ALIKE = 0.7;

  /** Why a ranking is not to be trusted. */
  public enum Doubt {
    NO_RUNS,
    NONE_PASSES,
    FEW_PASS,
    SAME_LINES,
    MANY_ALIKE
  }

  private final Spectrum spectrum;
  private final Function<Path, SourceFile> sources;
  private final Map<Path, Outline> outlines = new HashMap<>();
  private final Map<Line, Suspect> suspects = new LinkedHashMap<>();
  private final List<Region> regions;

  /** The stack is that of the spectrum's first run, the innermost frame first. */
  public Ranking(
      Spectrum spectrum, List<Line> stack, List<Cause> causes, Function<Path, SourceFile> sources) {
    this.spectrum = spectrum;
    this.sources = sources;
    double[] blame = Blame.of(spectrum);
    // Like the points, they are in the order of the files.
    Map<Line, Evidence> own = new LinkedHashMap<>();
    for (int point = 0; point < blame.length; point++) {
      Line line = Line.of(spectrum.points().get(point));
      double strength =
          blame[point] + FOR_ANY_SUSPECT * (spectrum.needed(point) > 0 ? 1 : FOR_ANY_SUSPECT);
      if (sources.apply(line.file()).isCode(line.number())) {
        own.merge(line, new Evidence(point, Evidence.Link.OWN, strength), Evidence::stronger);
      }
    }
    List<Line> needed =
        IntStream.range(0, blame.length)
            .filter(point -> spectrum.needed(point) > 0)
            .mapToObj(point -> Line.of(spectrum.points().get(point)))
            .distinct()
            .filter(own::containsKey)
            .toList();
    Map<Line, Evidence> all = new LinkedHashMap<>(own);
    passToNeighbours(needed, own, all);
    passToCallers(needed, own, all);
    all.entrySet().stream()
        .map(entry -> suspect(entry.getKey(), entry.getValue(), stack, causes))
        .sorted(Comparator.comparingDouble(suspect -> -suspect.score()))
        .forEachOrdered(suspect -> suspects.put(suspect.line(), suspect));
    regions = Region.of(lines());
  }

  public List<Suspect> lines() {
    return List.copyOf(suspects.values());
  }

  public List<Region> regions() {
    return regions;
  }

  /** From 0 to 1, where the likeliest line has 1. */
  public double score(Line line) {
    Suspect suspect = suspects.get(line);
    return suspect == null ? 0 : suspect.score() / regions.get(0).focus().score();
  }

  public Optional<Doubt> doubt() {
    List<Profile> passing = spectrum.runs(PASS);
    if (passing.size() < FEW_PASSING) {
      return Optional.of(
          spectrum.controls().isEmpty()
              ? Doubt.NO_RUNS
              : passing.isEmpty() ? Doubt.NONE_PASSES : Doubt.FEW_PASS);
    }
    if (regions.stream().limit(1).anyMatch(first -> first.focus().frame().isPresent())) {
      return Optional.empty();
    }
    long alike = passing.stream().filter(run -> spectrum.missedBy(run).isEmpty()).count();
    if (alike > passing.size() * MANY_ON_THE_SAME_LINES) {
      return Optional.of(Doubt.SAME_LINES);
    }
    return Optional.of(Doubt.MANY_ALIKE)
        .filter(any -> regions.size() > 10 && regions.get(10).score() >= ALIKE);
  }

  private void passToNeighbours(
      List<Line> needed, Map<Line, Evidence> own, Map<Line, Evidence> all) {
    for (List<Line> function : needed.stream().collect(groupingBy(this::functionOf)).values()) {
      for (int from = 0; from < function.size(); from++) {
        Evidence evidence = Objects.requireNonNull(own.get(function.get(from)));
        int end = Math.min(function.size(), from + FARTHEST + 1);
        for (int to = Math.max(0, from - FARTHEST); to < end; to++) {
          double share =
              (to < from ? TO_THE_LINE_BEFORE : TO_THE_LINE_AFTER)
                  * Math.pow(FOR_EACH_LINE_MORE, Math.abs(to - from) - 1);
          all.merge(
              function.get(to), evidence.passedOn(Evidence.Link.BESIDE, share), Evidence::stronger);
        }
      }
    }
  }

  private void passToCallers(List<Line> needed, Map<Line, Evidence> own, Map<Line, Evidence> all) {
    Map<String, Evidence> byName = new HashMap<>();
    own.forEach(
        (line, evidence) ->
            outline(line)
                .nameAt(functionOf(line).number())
                .ifPresent(name -> byName.merge(name, evidence, Evidence::stronger)));
    for (Line line : needed) {
      outline(line)
          .callsAt(line.number())
          .flatMap(name -> Stream.ofNullable(byName.get(name)))
          .forEach(
              evidence ->
                  all.merge(
                      line,
                      evidence.passedOn(Evidence.Link.CALLS, TO_A_CALLER),
                      Evidence::stronger));
    }
  }

  private Suspect suspect(Line line, Evidence evidence, List<Line> stack, List<Cause> causes) {
    int depth = stack.indexOf(line);
    Optional<Cause> cause =
        causes.stream()
            .filter(one -> one.forcing().line().equals(line))
            .max(Comparator.comparingDouble(Cause::strength));
    double score =
        (evidence.strength() * outline(line).weightOf(line.number())
                + (depth < 0 ? 0 : Math.pow(FOR_EACH_FRAME, depth)))
            * (1 + cause.map(Cause::strength).orElse(0.0));
    return new Suspect(
        line,
        functionOf(line).number(),
        score,
        evidence,
        depth < 0 ? OptionalInt.empty() : OptionalInt.of(depth),
        cause);
  }

  private Line functionOf(Line line) {
    return new Line(line.file(), outline(line).functionOf(line.number()));
  }

  private Outline outline(Line line) {
    return outlines.computeIfAbsent(line.file(), file -> new Outline(sources.apply(file)));
  }
}
