package dev.ddmin;

import dev.ddmin.engine.Budget;
import dev.ddmin.output.Outputs;
import dev.ddmin.request.FailureSpec;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Resources;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.Workers;
import dev.ddmin.session.Interruption;
import dev.ddmin.session.Observer;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Statistics;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Requests and runtimes for the tests of sessions and workflows. */
public final class Requests {
  private Requests() {}

  /** For shell code that exits 0 while the bug is there. */
  public static SearchRequest script(String code, boolean resume) {
    FailureSpec failure =
        new FailureSpec(
            List.of(), List.of(), null, null, false, false, null, null, null, false, false);
    OracleSpec oracle =
        new OracleSpec(
            code, List.of(), failure, null, null, null, 0, List.of(), null, false, false, false);
    return new SearchRequest(oracle, Optional.empty(), resume, false);
  }

  /** One job, for so many runs, with nobody watching. */
  public static SearchRuntime runtime(Path journals, long runs) {
    Resources resources =
        new Resources(
            Optional.of(1),
            new Workers(List.of(), false),
            new Budget(runs, Budget.UNLIMITED.time()));
    return new SearchRuntime(
        resources,
        new Outputs(List.of(), List.of(), notice -> {}),
        journals,
        new Statistics(),
        new Observer() {},
        new Interruption());
  }
}
