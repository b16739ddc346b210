package dev.ddmin.workflow.locate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Outcome;
import dev.ddmin.coverage.Collector;
import dev.ddmin.coverage.Coverage;
import dev.ddmin.coverage.Sources;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.locate.Forcing;
import dev.ddmin.oracle.Instrument;
import dev.ddmin.oracle.workspace.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Has each run of a session covered, and keeps what it did until that is asked for. */
final class Recorder implements Instrument {
  private record Key(Candidate variant, Outcome outcome) {}

  private final Collector collector;
  private final Sources sources;
  private final Map<Key, Bytes> counts = new ConcurrentHashMap<>();
  private volatile Collector.@Nullable Covered latestFailing;
  private volatile @Nullable Coverage basis;

  Recorder(Collector collector, Sources sources) {
    this.collector = collector;
    this.sources = sources;
  }

  /** For runs whose coverage nobody wants. */
  static Instrument discarding(Collector collector) {
    return new Instrument() {
      @Override
      public Map<String, String> variables(Site site) {
        return collector.discarding(site);
      }
    };
  }

  @Override
  public Map<String, String> variables(Site site) {
    return collector.discarding(site);
  }

  @Override
  public boolean altersProgram(Candidate candidate) {
    return ((Variant) candidate).forcing().isPresent();
  }

  @Override
  public Outcome observe(Candidate candidate, Site site, Steps steps)
      throws IOException, InterruptedException {
    Optional<Forcing> forcing = ((Variant) candidate).forcing();
    if (forcing.isPresent()) {
      Path file = forcing.get().line().file();
      Bytes text = forcing.get().applyTo(sources.read(file).bytes());
      return steps.judge(collector.substitute(file, text, site, steps));
    }
    Collector.Covered run = collector.cover(site, steps);
    Outcome outcome = steps.judge(run.test());
    Coverage points = basis;
    if (points != null) {
      counts.put(new Key(candidate, outcome), Bytes.wrap(run.coverage().countsAt(points)));
    } else if (outcome == FAIL) {
      latestFailing = run;
    }
    return outcome;
  }

  /** Of the runs before {@link #countAt}. */
  Optional<Collector.Covered> latestFailing() {
    return Optional.ofNullable(latestFailing);
  }

  /** From now on, it keeps of each run only the counts of these points. */
  void countAt(Coverage failing) {
    basis = failing;
  }

  /** Empty for a run that was forced, or did not come as far as the test. */
  Bytes countsOf(Variant variant, Outcome outcome) {
    return counts.getOrDefault(new Key(variant, outcome), Bytes.EMPTY);
  }
}
