package dev.ddmin.workflow.bisect;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.message.Problem;
import dev.ddmin.process.Shell;
import dev.ddmin.request.Revisions;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Observer;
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
 * @param ifBaseFails present if the older end is a merge base: what its failure would mean
 */
record Ends(
    Span span,
    EndpointErrors errors,
    boolean findsFix,
    String turnAround,
    Optional<String> ifBaseFails) {
  /** In a search for a fix, the ends may be named either way round. */
  static Ends of(Revisions revisions, BisectRequest request, Observer observer) throws IOException {
    Repository repository = revisions.repository();
    String base =
        repository
            .mergeBase(revisions.good(), revisions.bad())
            .orElseThrow(
                () ->
                    new Problem(
                        Problem.Reason.BAD_INPUT,
                        "--good and --bad have no history in common. A shallow clone needs git"
                            + " fetch --unshallow; 'ddmin isolate' compares any two revisions."));
    boolean isSwapped = base.equals(revisions.bad());
    List<String> command = new ArrayList<>(request.commandLine());

    command.add(2, "--find-fix");
    String findFix = "find the commit that fixed it:\n  " + Shell.quote(command);
    if (isSwapped && !request.findFix()) {
      throw new Problem(
          Problem.Reason.REVERSED,
          "--bad is an ancestor of --good. Swap them"
              + (request.metric() || request.revert() || request.isSuite()
                  ? "."
                  : "; or, if it is the older one that has the failure, " + findFix));
    }
    Span span =
        repository.span(
            base, isSwapped ? revisions.good() : revisions.bad(), request.firstParent());
    List<String> names =
        new ArrayList<>(List.of("--good " + request.good(), "--bad " + request.bad()));
    boolean haveParted = !isSwapped && !base.equals(revisions.good());
    if (haveParted) {
      observer.reached(new Milestone.Parted(base));
      observer.notice(
          names.get(0)
              + " is no ancestor of --bad, so the search starts at their merge base, "
              + base);
      names.set(0, "the merge base");
    }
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
            : "If the failure is gone, " + findFix,
        Optional.of(fixedOnBranch(base, request.good()))
            .filter(any -> haveParted && !request.findFix()));
  }

  private static String fixedOnBranch(String base, String good) {
    return "So the failure is older, and may have been fixed on the way to "
        + good
        + ". Give an older --good; or find that fix, with --find-fix --good "
        + base
        + " --bad "
        + Shell.quote(good);
  }

  Problem goodFails(Session<?> session) {
    Problem usual = errors.goodFails(session);
    return ifBaseFails
        .map(more -> new Problem(usual.reason, usual.message() + "\n" + more))
        .orElse(usual);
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
