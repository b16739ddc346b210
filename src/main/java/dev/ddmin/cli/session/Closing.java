package dev.ddmin.cli.session;

import dev.ddmin.input.Unit;
import dev.ddmin.output.Sink;
import dev.ddmin.report.Summary.Status;
import java.util.List;
import java.util.Optional;

/** The last line of a command that has a result. */
public final class Closing {
  private Closing() {}

  /** Says where the result is, what it cost and what was proven, to people and in the summary. */
  public static void announce(
      String sizes,
      Optional<? extends Sink<?>> file,
      List<Unit> minimalBy,
      Status status,
      Context context) {
    announce(sizes, file, minimalBy, "", status, context);
  }

  /** The caveat follows the claim of minimality. */
  public static void announce(
      String sizes,
      Optional<? extends Sink<?>> file,
      List<Unit> minimalBy,
      String caveat,
      Status status,
      Context context) {
    List<String> units = minimalBy.stream().map(Unit::toString).toList();
    Optional<String> path = file.map(output -> output.path().toString());
    context.summary().put("output", path.orElse(null)).put("minimalBy", units);
    String claim =
        switch (status) {
          case BUDGET -> "stopped at the budget, --resume goes on";
          case INTERRUPTED -> "interrupted, --resume goes on";
          default ->
              units.isEmpty()
                  ? "nothing proven"
                  : "1-minimal by " + String.join(", ", units) + caveat;
        };
    context
        .dossier()
        .ifPresent(
            dossier -> {
              dossier.fact("Size", sizes);
              dossier.minimality(status, claim);
            });
    context
        .console()
        .notice(
            path.map(p -> p + ": ").orElse("")
                + sizes
                + "; "
                + context.statistics()
                + "; "
                + claim);
  }
}
