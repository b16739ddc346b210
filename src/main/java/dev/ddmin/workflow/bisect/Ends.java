package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.message.Problem;
import dev.ddmin.process.Shell;
import dev.ddmin.request.Revisions;
import dev.ddmin.session.Session;
import dev.ddmin.workflow.isolate.EndpointErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The two commits that a bisection lies between.
 *
 * @param errors knows each by the user's name for it, as the one that should pass or should fail
 * @param findsFix whether it is the older one that should fail
 * @param turnAround what to do if they behave the other way round
 */
record Ends(Span span, EndpointErrors errors, boolean findsFix, String turnAround) {
  /** In a search for a fix, the ends may be named either way round. */
  static Ends of(Revisions revisions, BisectRequest request) throws IOException {
    Repository repository = revisions.repository();
    boolean isSwapped =
        repository
            .mergeBase(revisions.good(), revisions.bad())
            .equals(Optional.of(revisions.bad()));
    List<String> command = new ArrayList<>(request.commandLine());

    command.add(2, "--find-fix");
    String findFix = "find the commit that fixed it:\n  " + Shell.quote(command);
    if (isSwapped && !request.findFix()) {
      throw new Problem(
          Problem.Reason.REVERSED,
          "--bad is an ancestor of --good. Swap them"
              + (request.metric()
                  ? "."
                  : "; or, if it is the older one that has the failure, " + findFix));
    }
    Span span =
        isSwapped
            ? repository.span(revisions.bad(), revisions.good(), request.firstParent())
            : repository.span(revisions.good(), revisions.bad(), request.firstParent());
    List<String> names =
        new ArrayList<>(List.of("--good " + request.good(), "--bad " + request.bad()));
    if (request.findFix() && !isSwapped) {
      Collections.reverse(names);
    }
    return new Ends(
        span,
        new EndpointErrors(names.get(0), names.get(1), request.search().oracle()),
        request.findFix(),
        request.findFix()
            ? "To find the commit that broke it, drop --find-fix and give the older one as --good."
                + " Or:"
            : "If the failure is gone, " + findFix);
  }

  /**
   * Turns what the oracle says into what the search hears, and back: a fix is sought as a failure.
   */
  Outcome orient(Outcome outcome) {
    return !findsFix || outcome == Outcome.UNRESOLVED
        ? outcome
        : outcome == Outcome.FAIL ? Outcome.PASS : Outcome.FAIL;
  }

  /** Turns what the search has found into the oracle's terms. */
  Finding orient(Finding finding) {
    return findsFix ? finding.inverted() : finding;
  }

  Problem reversed(Session<?> session) {
    return errors.reversed(session, turnAround);
  }
}
