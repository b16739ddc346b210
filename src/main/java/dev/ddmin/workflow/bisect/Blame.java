package dev.ddmin.workflow.bisect;

import dev.ddmin.core.culprit.Finding;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.message.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts the end of a bisection into words.
 *
 * @param metric present if a number was followed
 */
record Blame(Scope scope, Span span, Finding finding, Optional<Metric> metric) {
  private static final int RUNNERS_UP_SHOWN = 3;
  private static final double WORTH_SHOWING = 1e-5;

  String culprit() throws IOException {
    return scope.where()
        + "the "
        + sought()
        + " is "
        + line(finding.blamed().get(0))
        + "\n  confidence "
        + Text.probability(finding.confidence())
        + "; "
        + metric.map(it -> it.step(span, finding.blamed().get(0))).orElseGet(this::rates)
        + runnersUp();
  }

  private String rates() {
    return "commits without it failed "
        + Text.rate(finding.goodFailRate())
        + " of their runs, those with it "
        + Text.rate(finding.badFailRate());
  }

  /** Why the search does not go on into the culprit's changes. */
  String noPatch() {
    return "the culprit is "
        + span.commits().get(finding.blamed().get(0))
        + ", but there is no patch:\ncommits without it fail too, now and then, so a patch that"
        + " fails may be innocent.\nHave the oracle repeat the test and report the bug only if"
        + " every repeat shows it, or tell the two\nfailures apart with --match. Then run 'ddmin"
        + " isolate' between the culprit's parent and the culprit.";
  }

  String range() throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "the " + sought() + " is one of these, but the commits that would tell are unresolved:");
    for (int commit : finding.blamed()) {
      lines.add("  " + line(commit));
    }
    lines.add("'ddmin isolate' between the commits around them may still find the lines.");
    return String.join("\n", lines);
  }

  /** Why no commit is blamed, though both ends could be tested. */
  String nobody() throws IOException {
    return switch (finding.kind()) {
      case ENVIRONMENT ->
          "no "
              + sought()
              + ": from some run on, all commits came out alike, so the failure depends on"
              + " time or environment. Look for what changed outside the repository.";
      case FLAKE ->
          "no "
              + sought()
              + ": the test fails "
              + Text.rate(finding.goodFailRate())
              + " of its runs, whatever the commit (confidence "
              + Text.probability(finding.confidence())
              + "). If it was once steady, give an older --good.";
      default ->
          "no "
              + sought()
              + ": thousands of runs did not single one out. Lower --confidence, or have the"
              + " oracle repeat the test so that the failure shows more often."
              + runnersUp();
    };
  }

  private String runnersUp() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Finding.Suspect other : finding.runnersUp().stream().limit(RUNNERS_UP_SHOWN).toList()) {
      if (other.probability() >= WORTH_SHOWING) {
        lines.append(
            "\n  runner-up, "
                + Text.probability(other.probability())
                + ": "
                + line(other.commit()));
      }
    }
    return lines.toString();
  }

  private String line(int commit) throws IOException {
    return scope.line(span.commits().get(commit));
  }

  private String sought() {
    return scope.ends().findsFix() ? "fix" : "culprit";
  }
}
