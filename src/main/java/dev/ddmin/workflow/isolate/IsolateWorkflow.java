package dev.ddmin.workflow.isolate;

import dev.ddmin.engine.Stopped;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.output.OutputFile;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.session.SearchRuntime;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** {@code ddmin isolate}. */
public final class IsolateWorkflow {
  public static final String NAME = "isolate";
  private static final int NAMES_SHOWN = 200;
  // With the last, it may be the search that needed them which is being resumed.
  private static final Set<Reason> MAY_NEED_PRODUCTS =
      Set.of(
          Reason.BAD_INPUT,
          Reason.NOT_REPRODUCED,
          Reason.PASSING_FAILS,
          Reason.PASSING_UNRESOLVED,
          Reason.REVERSED,
          Reason.CANNOT_RESUME);

  private IsolateWorkflow() {}

  public static IsolateResult run(IsolateRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    if (request.sides() instanceof IsolateRequest.OfFiles files) {
      return FileIsolation.run(files, request, runtime);
    }
    TreePair sides = trees(request.sides(), request.search().oracle(), runtime);
    Optional<OutputFile> file = request.search().claimOutput(runtime.outputs());
    Set<String> products =
        request.sides() instanceof IsolateRequest.OfDirectories ? sides.buildProducts() : Set.of();
    if (!products.isEmpty()) {
      runtime
          .observer()
          .notice(
              "left out, as build products: "
                  + Text.clip(String.join(", ", products), NAMES_SHOWN));
      try {
        return run(
            new PatchRequest(NAME, request.search(), sides.without(products), request.by(), file),
            runtime);
      } catch (Problem problem) {
        if (!MAY_NEED_PRODUCTS.contains(problem.reason)) {
          throw problem;
        }
        runtime
            .observer()
            .notice("the sides do not behave as they should without them, so they stay");
      }
    }
    return run(new PatchRequest(NAME, request.search(), sides, request.by(), file), runtime);
  }

  /** For trees that are already read, as those around a culprit are. */
  public static IsolateResult.OfTrees run(PatchRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    return TreeIsolation.run(request, runtime);
  }

  private static TreePair trees(
      IsolateRequest.Sides sides, OracleSpec oracle, SearchRuntime runtime) throws IOException {
    if (sides instanceof IsolateRequest.OfRevisions names) {
      Revisions revisions = TreePair.resolve(names.good(), names.bad(), runtime);
      return TreePair.ofRevisions(
          revisions,
          EndpointErrors.ofRevisions(names.good(), names.bad(), oracle),
          revisions.fixtures(oracle),
          runtime.observer()::notice);
    }
    IsolateRequest.OfDirectories paths = (IsolateRequest.OfDirectories) sides;
    return TreePair.ofDirectories(
        paths.passing(), paths.failing(), oracle, runtime.observer()::notice);
  }
}
