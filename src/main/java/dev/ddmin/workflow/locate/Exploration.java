package dev.ddmin.workflow.locate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.coverage.Point;
import dev.ddmin.coverage.Sources;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.locate.Neighbours;
import dev.ddmin.locate.Profile;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.reduce.Guard;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.Progress;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import dev.ddmin.workflow.reduce.ReduceResult;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills a spectrum with the runs of inputs near a reduced one. */
final class Exploration {
  private static final String STEP = "neighbours";
  private static final int ROUND = 12;
  // After so many runs without news, more are unlikely to bring any.
  private static final int PATIENCE = 48;
  private static final int EARLIER_GAINS = 4;
  private static final int MOST_WORDS = 2000;
  private static final Pattern QUOTED =
      Pattern.compile("\"([!#-\\[\\]-~]{1,16})\"|'([!-&(-\\[\\]-~]{1,16})'");

  private final LocateRequest request;
  private final Experiments experiments;
  private final Spectrum spectrum;
  private final SearchRuntime runtime;
  private final Progress progress;
  private int latestNews;

  Exploration(
      LocateRequest request,
      Experiments experiments,
      Spectrum spectrum,
      SearchRuntime runtime,
      Progress progress) {
    this.request = request;
    this.experiments = experiments;
    this.spectrum = spectrum;
    this.runtime = runtime;
    this.progress = progress;
  }

  /** Goes on until the experiments have been asked so often, or bring no news. */
  void run(ReduceResult.History history, Sources sources, int most) throws Stopped {
    Bytes reduced = spectrum.runs(FAIL).get(0).input();
    FileInput original = request.input();
    List<Bytes> examples =
        Stream.concat(Stream.of(original), request.passing().stream())
            .map(FileInput::bytes)
            .toList();
    Language language =
        request
            .strategy()
            .language()
            .orElseGet(() -> Language.detect(original.name(), original.bytes()));
    try (Parser parser = new Parser(language, runtime.observer()::notice)) {
      Guard guard = new Guard(request.strategy(), original.bytes(), parser);
      Neighbours neighbours =
          new Neighbours(reduced, examples, quotedWords(sources), parser, guard::allows);
      run(
          Stream.concat(examples.stream(), met(history))
              .filter(input -> !input.equals(reduced))
              .distinct()
              .toList(),
          neighbours);
      while (experiments.asked() < most && experiments.asked() - latestNews < PATIENCE) {
        List<Bytes> round = neighbours.next(Math.min(ROUND, most - experiments.asked()));
        if (round.isEmpty()) {
          return;
        }
        run(round, neighbours);
      }
    }
  }

  private void run(List<Bytes> inputs, Neighbours neighbours) throws Stopped {
    experiments.run(
        STEP,
        inputs.stream().map(Variant::new).toList(),
        (variant, entry) -> {
          Outcome outcome = entry.outcome();
          warnUnlessItPasses(variant.input(), outcome);
          double news =
              entry.counts().isEmpty()
                  ? 0
                  : spectrum.add(new Profile(variant.input(), outcome, entry.counts()));
          neighbours.learn(variant.input(), outcome, news);
          latestNews = news >= Spectrum.FAR_MISS ? experiments.asked() : latestNews;
        });
    progress.showSuspects(
        spectrum.suspects(),
        spectrum.points().size(),
        spectrum.runs(FAIL).size(),
        spectrum.runs(PASS).size());
  }

  private void warnUnlessItPasses(Bytes input, Outcome outcome) {
    for (FileInput given : request.passing()) {
      if (outcome != PASS && given.bytes().equals(input)) {
        String does =
            outcome == FAIL
                ? "fails as the input does"
                : "neither passes nor fails as the input does";
        runtime.observer().notice("warning: --passing " + given.label() + " " + does);
      }
    }
  }

  /** What the reduction has met: some failing inputs on its way, and the nearest that passed. */
  private Stream<Bytes> met(ReduceResult.History history) {
    List<FileTree> trail = history.trail();
    Stream<FileTree> gains =
        IntStream.range(0, EARLIER_GAINS)
            .mapToObj(i -> trail.get(Math.max(0, trail.size() - 1 - (1 << i))));
    return Stream.concat(gains, history.nearMiss().map(Difference::passing).stream())
        .flatMap(files -> Stream.ofNullable(files.entries().get(request.input().name())))
        .map(FileTree.Entry::content);
  }

  /** The short strings in the lines that have run, such as the keywords of a parser. */
  private List<String> quotedWords(Sources sources) {
    return spectrum.points().stream()
        .filter(Point::isLine)
        .flatMap(point -> QUOTED.matcher(sources.read(point.file()).line(point.line())).results())
        .map(found -> found.group(found.group(1) == null ? 2 : 1))
        .distinct()
        .limit(MOST_WORDS)
        .toList();
  }
}
