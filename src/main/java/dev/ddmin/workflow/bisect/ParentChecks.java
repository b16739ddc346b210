package dev.ddmin.workflow.bisect;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.core.culprit.Run;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Versions;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * In a bisection the good end stands in for all that lies before the commits that are searched.
 * This runs the real parents, before a commit is blamed on the strength of that.
 */
final class ParentChecks {
  private static final int MOST_RUNS = 200;
  private static final int UNRESOLVED_RUNS = 3;

  /** The runs of one test, with outcomes as its search hears them. */
  interface Runs {
    /** The commits that are still searched. */
    Span span();

    /** The runs of the latest search, as far as they are of these commits. */
    List<Run> runsIn(Span commits);

    /** One more run in a clean tree, of any commit. */
    Outcome runApart(String commit) throws IOException, Stopped;

    /** The next search does without these commits. */
    void leaveOut(Set<String> commits);
  }

  private final Repository repository;
  private final Versions versions;
  private final Runs runs;
  private final BisectRequest request;
  private final Consumer<String> notices;
  private final Map<String, Outcome> outcomes = new HashMap<>();
  private final Set<String> leftOut = new HashSet<>();

  ParentChecks(Scope scope, Runs runs, Consumer<String> notices) {
    versions = scope.versions();
    repository = versions.repository();
    request = scope.request();
    this.runs = runs;
    this.notices = notices;
  }

  /**
   * Leaves out the branches that have what is sought only because they forked before the good end,
   * and says if there were any. They would pass for the culprit, or for noise.
   */
  boolean leaveOutOldBranches(Finding finding) throws IOException, Stopped {
    Span span = runs.span();
    String good = span.commits().get(0);
    String bad = span.commits().get(span.last());
    Set<String> old = new HashSet<>();
    for (int commit : finding.blamed()) {
      String hash = span.commits().get(commit);
      if (finding.badFailRate() < 1 && versions.parents(hash).isEmpty()) {
        // Another project's history, where the test cannot work.
        old.add(hash);
        old.addAll(repository.descendants(hash, bad));
      }
    }
    for (String fork : forks(finding)) {
      if (repository.mergeBase(fork, good).equals(Optional.of(fork))
          && outcome(fork, finding) == FAIL) {
        leftOut.add(fork);
        old.addAll(repository.descendants(fork, bad));
      }
    }
    if (!old.isEmpty()) {
      old.removeAll(repository.descendants(good, bad));
      old.retainAll(Set.copyOf(span.commits().subList(1, span.last())));
    }
    if (old.isEmpty()) {
      return false;
    }
    notices.accept(
        "leaving out "
            + Text.count(old.size(), "commit")
            + " on branches that started before the older end, and "
            + (request.findFix() ? "passed" : "failed")
            + " from their start");
    leftOut.addAll(old);
    runs.leaveOut(old);
    return true;
  }

  /** Why the blame cannot be verified, if it cannot. */
  Optional<String> doubt(Finding finding) throws IOException, Stopped {
    for (int commit : finding.blamed()) {
      String hash = runs.span().commits().get(commit);
      for (String parent : untestedParents(commit)) {
        if (!repository.has(parent) || outcome(parent, finding) == FAIL) {
          return Optional.of(
              "the search ends at "
                  + hash
                  + ", the edge of this shallow clone, so the commit may be"
                  + " that one or any before it. Run git fetch --unshallow, and search again.");
        }
        if (finding.kind() == Finding.Kind.CULPRIT && outcome(parent, finding) == UNRESOLVED) {
          return Optional.of(
              "the search ends at "
                  + hash
                  + ", but its parent "
                  + parent
                  + " is unresolved, so it may"
                  + " be innocent. --first-parent finds the merge that brought it in.");
        }
      }
    }
    return finding.kind() == Finding.Kind.CULPRIT
        ? absentObjects(finding.blamed().get(0))
        : Optional.empty();
  }

  /**
   * The first parent of a commit that was seen without what is sought; if none was, the good end.
   */
  String parentOf(int commit) throws IOException {
    return parents(commit).stream().findFirst().orElse(runs.span().commits().get(0));
  }

  /** The commits before the good end that may explain what the search has seen. */
  private Set<String> forks(Finding finding) throws IOException {
    Span span = runs.span();
    String good = span.commits().get(0);
    Set<String> forks = new LinkedHashSet<>();
    for (int commit : finding.blamed()) {
      forks.addAll(untestedParents(commit));
    }
    if (finding.goodFailRate() > 0 && !finding.blamed().isEmpty()) {
      for (Run run : new LinkedHashSet<>(runs.runsIn(span))) {
        if (run.outcome() == FAIL) {
          repository.mergeBase(good, span.commits().get(run.commit())).ifPresent(forks::add);
        }
      }
    }
    forks.remove(good);
    return forks;
  }

  /** The real parents, less those that are known to have what is sought from an old branch. */
  private List<String> parents(int commit) throws IOException {
    List<String> all = versions.parents(runs.span().commits().get(commit));
    return all.stream()
        .limit(request.firstParent() ? 1 : all.size())
        .filter(parent -> !leftOut.contains(parent))
        .toList();
  }

  private List<String> untestedParents(int commit) throws IOException {
    Span span = runs.span();
    List<String> tested = span.parents().get(commit).stream().map(span.commits()::get).toList();
    return parents(commit).stream().filter(parent -> !tested.contains(parent)).toList();
  }

  /**
   * Runs a commit until it is as sure to be good or bad as the culprit must be: once, if steady.
   */
  private Outcome outcome(String commit, Finding finding) throws IOException, Stopped {
    double good = finding.goodFailRate();
    double bad = finding.badFailRate();
    double sure = -Math.log(1 - request.confidence());
    double logOdds = 0;
    int unresolved = 0;
    for (int run = 1; !outcomes.containsKey(commit); run++) {
      switch (runs.runApart(commit)) {
        case FAIL -> logOdds += Math.log(bad / good);
        case PASS -> logOdds += Math.log((1 - bad) / (1 - good));
        case UNRESOLVED -> unresolved++;
      }
      if (Math.abs(logOdds) >= sure) {
        outcomes.put(commit, logOdds > 0 ? FAIL : PASS);
      } else if (unresolved == UNRESOLVED_RUNS || run == MOST_RUNS) {
        outcomes.put(commit, UNRESOLVED);
      }
    }
    return Objects.requireNonNull(outcomes.get(commit));
  }

  /** It may be a missing file that tells a commit from its parents, and nothing that it did. */
  private Optional<String> absentObjects(int commit) throws IOException {
    String hash = runs.span().commits().get(commit);
    Map<String, Bytes> own = versions.absentObjects(hash);
    Optional<String> path = Optional.empty();
    for (String parent : parents(commit)) {
      Map<String, Bytes> other = versions.absentObjects(parent);
      path =
          Stream.concat(own.keySet().stream(), other.keySet().stream())
              .filter(name -> !Objects.equals(own.get(name), other.get(name)))
              .findFirst();
      if (path.isEmpty()) {
        break;
      }
    }
    return path.map(
        name ->
            "the search ends at "
                + hash
                + ", which changes "
                + name
                + ", but a Git LFS object for that file"
                + " is not here, so it may be innocent. Run git lfs fetch --all; or give --with "
                + Shell.quote(name)
                + " to use the file as you have it.");
  }
}
