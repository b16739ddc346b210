package dev.ddmin.cli.isolate;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.cli.file.Revisions;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Closing;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.PatchSearch;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.layout.WorkTrees;
import dev.ddmin.output.GitDiff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.report.Progress;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and delivers the smallest patch that makes a passing tree fail. */
public final class TreeIsolation {
  private static final int LAST_CHECKS = 2;
  private static final List<Unit> LINES = List.of(Unit.LINE);

  private final TreePair sides;
  private final List<Unit> units;
  private final Context context;
  private final Patch whole;
  private final int heldBack;
  private Patch best;
  // The result file, unless it can be written only once.
  private Optional<OutputFile> kept = Optional.empty();

  /** Without units it stops at lines. */
  public TreeIsolation(TreePair sides, List<Unit> by, Context context) {
    this.sides = sides;
    this.units = by.isEmpty() ? LINES : by;
    this.context = context;
    whole = Patch.between(sides.passing(), sides.failing(), Unit.LINE);
    // The runs of a bisection before it count against the same budget.
    heldBack = LAST_CHECKS + (int) context.statistics().runs();
    best = whole;
  }

  public Status run(SearchCommand command, Optional<OutputFile> file) throws IOException, Stopped {
    if (whole.steps().isEmpty()) {
      throw new Problem(
          Reason.BAD_INPUT,
          "the two sides are equal, so there is nothing to isolate. Helpers and the oracle's own"
              + " file do not count.");
    }
    kept = file.filter(output -> !output.isStream());
    WorkTrees<Patch> trees =
        new WorkTrees<>(Patch::tree, sides.fixtures(), 0, command.oracle.sharesDirectory());
    try (Session<Patch> session =
        new Session<>(command, sides.input(), whole, trees, settings(), context)) {
      BuildReusePolicy trust =
          new BuildReusePolicy(session, trees, whole, sides.ends(), command.search, context);
      trust.checkEnds();
      context.console().notice("searching " + describe(whole));
      Status status;
      boolean holds = true;
      try {
        do {
          holds = true;
          status = search(session, trust.start());
          holds = trust.holds(best, status == Status.COMPLETE);
        } while (!holds && status == Status.COMPLETE && trust.lessen());
      } catch (Stopped e) {
        status = Status.of(e);
      } catch (Problem problem) {
        // The best so far may be innocent.
        if (kept.isPresent()) {
          kept.get().write(GitDiff.of(whole, sides.hash()));
        }
        throw problem;
      }
      if (!holds) {
        context
            .console()
            .error(
                "the smallest patch did not fail each time it was tested again; keeping all"
                    + " changes");
        best = whole;
      }
      deliver(command, file);
      if (context.dossier().isPresent()) {
        BugReportModel dossier = context.dossier().get();
        dossier.title("The smallest patch that makes it fail");
        dossier.patch(best, GitDiff.of(best, sides.hash()));
        dossier.quote(
            "Applies to",
            sides.input() instanceof Revisions ends ? ends.good() : sides.ends().good());
        dossier.remark(
            BugReportModel.Section.COMMAND, "In the passing version, with the patch applied.");
        session.attest(best.equals(whole) ? whole : best.forCleanTree(), dossier);
      }
      session.finish(status == Status.COMPLETE);
      boolean minimal = holds && status == Status.COMPLETE;
      List<Unit> proven = minimal ? List.of(units.get(units.size() - 1)) : List.of();
      Closing.announce(describe(best), file, proven, status, context);
      return status;
    }
  }

  private Settings settings() {
    return Settings.NONE
        .constants("by", units.equals(LINES) ? List.of() : units)
        .content("passing-tree", Digest.of(sides.passing()));
  }

  private Status search(Session<Patch> session, Patch start) {
    best = start;
    try {
      best =
          session.run(
              PatchSearch.minimize(start, units),
              heldBack,
              event -> follow(event, session.progress()));
      return Status.COMPLETE;
    } catch (Stopped e) {
      return Status.of(e);
    }
  }

  private void follow(Event<Patch> event, Progress progress) {
    if (event instanceof Event.Answered<Patch> answer && answer.verdict().outcome() == FAIL) {
      best = answer.candidate();
      progress.gain(answer.step(), best);
      try {
        // A replay of the journal passes through worse patches than the file may hold.
        if (kept.isPresent() && !answer.cached()) {
          kept.get().write(GitDiff.of(best, sides.hash()));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void deliver(SearchCommand command, Optional<OutputFile> file) throws IOException {
    Bytes diff = GitDiff.of(best, sides.hash());
    if (file.isPresent()) {
      file.get().write(diff);
    }
    command.print(diff, context.console());
    if (!GitDiff.notes(best).isEmpty()) {
      context
          .console()
          .notice("git apply skips the changes in the patch's # lines; make those by hand");
    }
    List<String> paths =
        best.effects().stream()
            .flatMap(effect -> Stream.concat(effect.before().stream(), effect.after().stream()))
            .map(Version::path)
            .distinct()
            .toList();
    context.summary().put("files", paths);
  }

  private static String describe(Patch patch) {
    return Text.count(patch.steps().cardinality(), "change")
        + " in "
        + Text.count(patch.effects().size(), "file");
  }

  /** Claims the file of {@code -o}, if there is one. */
  public static Optional<OutputFile> claim(SearchCommand command, Context context)
      throws IOException {
    return command.output == null || command.output.equals(SearchCommand.STANDARD_STREAM)
        ? Optional.empty()
        : Optional.of(context.outputs().chosen(command.output));
  }
}
