package dev.ddmin.report;

import com.google.gson.GsonBuilder;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Statistics;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.reduce.ReduceWorkflow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one line of JSON that scripts read. It has what was established, even without a result. */
final class Summary {
  private static final int SCHEMA = 1;

  /** A commit that was not blamed, and the probability that it is the culprit. */
  private record RunnerUp(String commit, double probability) {}

  private record Step(String name, long runs) {}

  private final String command;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  Summary(String command) {
    this.command = command;
  }

  /** The value is null, a string, a number, a record, or a list of these. */
  Summary put(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  void remove(String... names) {
    Stream.of(names).forEach(fields::remove);
  }

  void note(Milestone milestone) {
    if (milestone instanceof Milestone.InputRead read) {
      put("originalBytes", read.original().size());
      if (read.original() instanceof FileTree tree) {
        put("originalFiles", tree.files());
      }
    } else if (milestone instanceof Milestone.RevisionsResolved ends) {
      put("good", ends.good()).put("bad", ends.bad());
    } else if (milestone instanceof Milestone.Reproduced failure) {
      put("signature", failure.signature().orElse(null));
    } else if (milestone instanceof Milestone.MessageChanged messages) {
      put("originalMessage", messages.original()).put("resultMessage", messages.result());
    } else if (milestone instanceof Milestone.EffectKnown known) {
      put("effect", ArgsReport.verb(known.effect()));
    } else if (milestone instanceof Milestone.Parted ends) {
      put("mergeBase", ends.mergeBase());
    } else if (milestone instanceof Milestone.Measured levels) {
      put("goodMetric", levels.good()).put("badMetric", levels.bad());
    } else if (milestone instanceof Milestone.Bisected end) {
      note(end.span(), end.finding());
    }
  }

  private void note(Span span, Finding finding) {
    List<String> blamed = finding.blamed().stream().map(span.commits()::get).toList();
    Finding.Kind kind = finding.kind();
    // The other ends of a search say that its model does not fit, and so neither do its figures.
    boolean explained = !blamed.isEmpty() || kind == Finding.Kind.FLAKE;
    boolean rated = explained || kind == Finding.Kind.REVERSED;
    boolean suspects = !blamed.isEmpty() || kind == Finding.Kind.INCONCLUSIVE;
    put("culprit", kind == Finding.Kind.CULPRIT ? blamed.get(0) : null)
        .put("confidence", blamed.isEmpty() ? null : finding.confidence())
        .put("range", blamed)
        .put(
            "runnersUp",
            finding.runnersUp().stream()
                .filter(other -> suspects && other.probability() > 0)
                .map(other -> new RunnerUp(span.commits().get(other.commit()), other.probability()))
                .toList())
        .put("goodFailRate", rated ? finding.goodFailRate() : null)
        .put("badFailRate", rated ? finding.badFailRate() : null);
  }

  boolean has(String name) {
    return fields.get(name) != null;
  }

  Bytes toJson(Status status, Statistics statistics) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("schema", SCHEMA);
    all.put("command", command);
    all.put("status", status.name().toLowerCase(Locale.ROOT));
    all.putAll(fields);
    all.put("runs", statistics.runs());
    all.put("cacheHits", statistics.cacheHits());
    all.put("seconds", statistics.elapsed().toMillis() / 1000.0);
    all.put("passes", passes(statistics));
    return Bytes.utf8(
        new GsonBuilder().serializeNulls().disableHtmlEscaping().create().toJson(all) + "\n");
  }

  /** Only a reduction removes bytes. */
  private List<?> passes(Statistics statistics) {
    return command.equals(ReduceWorkflow.NAME)
        ? statistics.passes()
        : statistics.passes().stream().map(pass -> new Step(pass.name(), pass.runs())).toList();
  }
}
