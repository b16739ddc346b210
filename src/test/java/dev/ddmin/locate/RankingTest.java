package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import dev.ddmin.coverage.SourceFile;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankingTest {
  private static final Path FILE = Path.of("p.py");
  private static final SourceFile PROGRAM =
      new SourceFile(
          Bytes.utf8(
              """
              class Printer:
                  def quote(
                      self, text
                  ):
                      text = text.strip()
                      if text[0] == "'":
                          text = text[1:]
                      return text

                  def show(self, text):
                      log(text)
                      return self.quote(text)

              def log(text):
                  lines.append(text)
              """));
  private static final List<Integer> RUN = List.of(5, 6, 7, 8, 11, 12, 15);

  private final Spectrum spectrum =
      new Spectrum(RUN.stream().map(line -> new Point(FILE, line, 0)).toList(), run(FAIL));

  @Test
  void whatTheNearestPassingRunMissesComesFirstAndThenWhatLeadsToIt() {
    spectrum.add(run(PASS, 7));
    spectrum.add(run(PASS, 5, 6, 7, 8, 11, 12, 15));
    Ranking ranking = rank(List.of(), List.of());
    assertThat(ranking.regions())
        .extracting(
            region -> region.start() + "-" + region.end() + " at " + region.focus().line().number())
        .containsExactly("5-8 at 7", "11-12 at 12", "15-15 at 15");
    assertThat(ranking.regions().get(1).focus().evidence().link()).isEqualTo(Evidence.Link.CALLS);
  }

  @Test
  void aFailingRunClearsWhatItDoesWithout() {
    spectrum.add(run(PASS, 7, 15));
    assertThat(spectrum.add(run(FAIL, 7))).isOne();
    assertThat(rank(List.of(), List.of()).lines().get(0).line().number()).isEqualTo(15);
  }

  @Test
  void aFailingRunWithoutCoverageClearsNothing() {
    spectrum.add(run(FAIL, 5, 6, 7, 8, 11, 12, 15));
    assertThat(spectrum.suspects()).isEqualTo(RUN.size());
  }

  @Test
  void aConditionGainsOnlyIfForcingItSparesThePassingRuns() {
    spectrum.add(run(PASS, 7));
    Forcing forcing = new Forcing(new Line(FILE, 6), new Span(0, 0), false);
    assertThat(rank(List.of(), List.of(new Cause(forcing, 3, 3))).lines().get(0).line().number())
        .isEqualTo(6);
    assertThat(rank(List.of(), List.of(new Cause(forcing, 3, 0))).lines().get(0).line().number())
        .isEqualTo(7);
  }

  @Test
  void theStackSettlesATie() {
    spectrum.add(run(PASS, 7, 15));
    assertThat(rank(List.of(new Line(FILE, 15)), List.of()).lines().get(0).line().number())
        .isEqualTo(15);
  }

  @Test
  void itSaysWhenTheEvidenceIsWeak() {
    spectrum.add(run(UNRESOLVED, 7, 8));
    assertThat(rank(List.of(), List.of()).doubt()).contains(Ranking.Doubt.NONE_PASSES);
    spectrum.add(run(PASS, 7));
    assertThat(rank(List.of(), List.of()).doubt()).contains(Ranking.Doubt.FEW_PASS);
    IntStream.range(0, 4).forEach(i -> spectrum.add(run(PASS, 7)));
    assertThat(rank(List.of(), List.of()).doubt()).isEmpty();
    IntStream.range(0, 6).forEach(i -> spectrum.add(run(PASS)));
    assertThat(rank(List.of(), List.of()).doubt()).contains(Ranking.Doubt.SAME_LINES);
  }

  @Property(tries = 30, seed = "1")
  void regionsAreShortApartAndInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    String text =
        random
            .ints(300, 0, 12)
            .mapToObj(n -> " ".repeat(n) + (n == 5 ? "" : "f(x)"))
            .collect(joining("\n"));
    List<Point> points =
        IntStream.rangeClosed(1, 300).mapToObj(line -> new Point(FILE, line, 0)).toList();
    Spectrum many =
        new Spectrum(points, new Profile(Bytes.EMPTY, FAIL, Bytes.ofLatin1("\2".repeat(300))));
    for (int i = 0; i < 8; i++) {
      String counts = random.ints(300, 0, 30).mapToObj(Character::toString).collect(joining());
      many.add(
          new Profile(Bytes.EMPTY, random.nextBoolean() ? PASS : FAIL, Bytes.ofLatin1(counts)));
    }
    List<Region> regions =
        new Ranking(many, List.of(), List.of(), file -> new SourceFile(Bytes.utf8(text))).regions();
    assertThat(regions)
        .hasSizeBetween(1, 100)
        .allMatch(region -> region.end() - region.start() < 10)
        .isSortedAccordingTo(Comparator.comparingDouble(region -> -region.score()));
    assertThat(
            regions.stream()
                .flatMap(region -> IntStream.rangeClosed(region.start(), region.end()).boxed()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p.py | x = a if b else c          | x = a if ((b) and False) else c
          p.py | while n := f(): pass       | while ((n := f()) and False): pass
          p.js | if (a, b) c(); else d();   | if (((a, b)) && false) c(); else d();
          p.js | x = a ?? b ? c : d         | x = ((a ?? b) && false) ? c : d
          """)
  void aForcedConditionStillRuns(String name, String code, String forced) {
    Bytes text = Bytes.utf8("\r\n" + code);
    try (Parser parser = new Parser(Language.detect(name, text), notice -> {})) {
      Forcing first = Forcing.allIn(Path.of(name), parser.parse(text)).get(0);
      assertThat(first.line().number()).isEqualTo(2);
      assertThat(first.applyTo(text)).hasToString("\r\n" + forced);
    }
  }

  @Test
  void neighboursLearnWhatTheProgramAccepts() {
    try (Parser parser = new Parser(Language.NONE, notice -> {})) {
      Neighbours neighbours =
          new Neighbours(
              Bytes.utf8("key = 12;"),
              List.of(Bytes.utf8("(a) = [7, b];")),
              List.of(),
              parser,
              any -> true);
      List<Bytes> all = new ArrayList<>();
      Predicate<Bytes> isValid = input -> input.toString().matches("\\w+ *= *\\w+;");
      for (int round = 0; round < 10; round++) {
        for (Bytes input : neighbours.next(12)) {
          all.add(input);
          neighbours.learn(input, isValid.test(input) ? PASS : UNRESOLVED, 0);
        }
      }
      assertThat(all).hasSize(120).doesNotHaveDuplicates();
      assertThat(all.subList(96, 120).stream().filter(isValid).count())
          .isGreaterThan(all.subList(0, 24).stream().filter(isValid).count());
    }
  }

  @Test
  void halfOfTheTiesCountInARankScore() {
    assertThat(RankScores.standard(new double[] {0.9, 0.5, 0.5, 0.5, 0.1}, 2)).isEqualTo(2.5);
  }

  @Property(tries = 20, seed = "1")
  void withoutJumpsTheHittingTimeRankIsTheStandardOne(@ForAll long seed) {
    double[] scores = new Random(seed).ints(30, 0, 15).asDoubleStream().toArray();
    assertThat(RankScores.hittingTime(scores, new boolean[30][30], 0.5, 0))
        .isEqualTo(RankScores.standard(scores, 0));
  }

  @Test
  void aJumpBringsALineForward() {
    boolean[][] linked = new boolean[5][5];
    linked[0][4] = true;
    linked[4][0] = true;
    assertThat(RankScores.hittingTime(new double[] {5, 4, 3, 2, 1}, linked, 0.5, 4)).isEqualTo(1.5);
  }

  private Ranking rank(List<Line> stack, List<Cause> causes) {
    return new Ranking(spectrum, stack, causes, file -> PROGRAM);
  }

  private static Profile run(Outcome outcome, Integer... missed) {
    String counts =
        RUN.stream().map(line -> List.of(missed).contains(line) ? "\0" : "\1").collect(joining());
    return new Profile(Bytes.EMPTY, outcome, Bytes.ofLatin1(counts));
  }
}
