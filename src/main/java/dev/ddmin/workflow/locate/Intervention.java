package dev.ddmin.workflow.locate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.groupingBy;

import dev.ddmin.core.Outcome;
import dev.ddmin.coverage.Line;
import dev.ddmin.coverage.Point;
import dev.ddmin.coverage.Sources;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.locate.Cause;
import dev.ddmin.locate.Forcing;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Forces the likeliest conditions either way, and sees which of them end the failure. */
final class Intervention {
  private static final String STEP = "forcing";
  private static final int ROUND = 8;
  private static final int CONTROLS = 3;

  private final Experiments experiments;
  private final Spectrum spectrum;
  private final List<Cause> causes = new ArrayList<>();

  Intervention(Experiments experiments, Spectrum spectrum) {
    this.experiments = experiments;
    this.spectrum = spectrum;
  }

  /** Those found so far. */
  List<Cause> causes() {
    return causes;
  }

  /**
   * Goes on until the experiments have been asked so often.
   *
   * @param suspects lines that can be forced, the likeliest first
   */
  void run(List<Line> suspects, Sources sources, Consumer<String> notices, int most)
      throws Stopped {
    Bytes failing = spectrum.runs(FAIL).get(0).input();
    Deque<Forcing> waiting = forcings(suspects, sources, notices, most - experiments.asked());
    while (!waiting.isEmpty() && most - experiments.asked() > CONTROLS) {
      int size = Math.min(Math.min(ROUND, waiting.size()), most - experiments.asked() - CONTROLS);
      List<Forcing> round = Stream.generate(waiting::pop).limit(size).toList();
      List<Outcome> outcomes =
          experiments.outcomes(
              STEP,
              round.stream().map(forcing -> new Variant(failing, Optional.of(forcing))).toList());
      for (int i = 0; i < round.size() && most - experiments.asked() >= CONTROLS; i++) {
        if (outcomes.get(i) == PASS) {
          control(round.get(i));
        }
      }
    }
  }

  /** Tries the nearest passing inputs that come to the condition. */
  private void control(Forcing forcing) throws Stopped {
    int point =
        spectrum.points().indexOf(new Point(forcing.line().file(), forcing.line().number(), 0));
    List<Variant> variants =
        spectrum.nearest().stream()
            .filter(run -> point < 0 || run.counts().at(point) > 0)
            .limit(CONTROLS)
            .map(run -> new Variant(run.input(), Optional.of(forcing)))
            .toList();
    int spared = Collections.frequency(experiments.outcomes(STEP, variants), PASS);
    causes.add(new Cause(forcing, variants.size(), spared));
  }

  private static Deque<Forcing> forcings(
      List<Line> suspects, Sources sources, Consumer<String> notices, int enough) {
    Map<Language, Parser> parsers = new HashMap<>();
    Map<Path, Map<Line, List<Forcing>>> files = new HashMap<>();
    Deque<Forcing> forcings = new ArrayDeque<>();
    try {
      for (Iterator<Line> lines = suspects.iterator();
          lines.hasNext() && forcings.size() < enough; ) {
        Line line = lines.next();
        Map<Line, List<Forcing>> ofFile =
            files.computeIfAbsent(
                line.file(),
                file -> {
                  Bytes text = sources.read(file).bytes();
                  Parser parser =
                      parsers.computeIfAbsent(
                          Language.detect(file.toString(), text),
                          language -> new Parser(language, notices));
                  return Forcing.allIn(file, parser.parse(text)).stream()
                      .collect(groupingBy(Forcing::line));
                });
        forcings.addAll(ofFile.getOrDefault(line, List.of()));
      }
    } finally {
      parsers.values().forEach(Parser::close);
    }
    return forcings;
  }
}
