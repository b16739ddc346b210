package dev.ddmin.cli.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.cli.Problem;
import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.cli.session.Closing;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.oracle.layout.Layout;
import dev.ddmin.oracle.layout.WorkTrees;
import dev.ddmin.pass.isolate.PatchSearch;
import dev.ddmin.report.GitDiff;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.Text;
import dev.ddmin.report.bug.Dossier;
import dev.ddmin.report.file.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Finds and delivers the smallest patch that makes a passing tree fail. */
public final class TreeIsolation {
  private static final int LAST_CHECKS = 2;

  private final Sides sides;
  private final List<Unit> units;
  private final Context context;
  private final Patch whole;
  private final int heldBack;
  private Patch best;
  // The result file, unless it can be written only once.
  private Optional<OutputFile> kept = Optional.empty();
  private boolean sharesBuilds = true;

  /** Without units it stops at lines. */
  public TreeIsolation(Sides sides, List<Unit> by, Context context) {
    this.sides = sides;
    this.units = by.isEmpty() ? List.of(Unit.LINE) : by;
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
    Layout<Patch> layout = new WorkTrees<>(Patch::tree, sides.fixtures(), 0);
    String settings = units + " " + Digest.of(sides.passing());
    try (Session<Patch> session =
        new Session<>(command, sides.input(), whole, layout, settings, context)) {
      checkEnds(session);
      context.console().notice("searching " + describe(whole));
      Status status = search(session, sharesBuilds ? whole : whole.forCleanTree());
      boolean holds = true;
      try {
        holds = holds(session);
        if (!holds && sharesBuilds && status == Status.COMPLETE) {
          distrustBuilds("the patch that was found does not fail in a clean tree");
          holds = true;
          status = search(session, whole.forCleanTree());
          holds = holds(session);
        }
      } catch (Stopped e) {
        status = Status.of(e);
      }
      if (!holds) {
        context
            .console()
            .error("the smallest patch did not fail again in a clean tree; keeping all changes");
        best = whole;
      }
      deliver(command, file);
      if (context.dossier().isPresent()) {
        Dossier dossier = context.dossier().get();
        dossier.title("The smallest patch that makes it fail");
        dossier.patch(best, GitDiff.of(best, sides.hash()));
        dossier.quote("Applies to", sides.ends().good());
        dossier.remark(Dossier.Section.COMMAND, "In the passing version, with the patch applied.");
        session.attest(best.equals(whole) ? whole : best.forCleanTree(), dossier);
      }
      session.finish(status == Status.COMPLETE);
      boolean minimal = holds && status == Status.COMPLETE;
      List<Unit> proven = minimal ? List.of(units.get(units.size() - 1)) : List.of();
      Closing.announce(describe(best), file, proven, status, context);
      return status;
    }
  }

  private void checkEnds(Session<Patch> session) throws IOException, Stopped {
    Patch none = whole.with(new BitSet());
    try {
      session.reproduce();
    } catch (Problem problem) {
      if (!session.known(whole).filter(outcome -> outcome != FAIL).isPresent()) {
        throw problem;
      }
      Problem plain = sides.ends().badDoesNotFail(session);
      boolean passes = session.known(whole).equals(Optional.of(PASS));
      session.beginLastChecks();
      throw passes && session.check(none) == FAIL ? sides.ends().reversed(session) : plain;
    }
    if (session.check(none) != PASS) {
      session.beginLastChecks();
      requirePasses(session);
      sharesBuilds = false;
      distrustBuilds(sides.ends().good() + " passed only in a clean tree");
    } else if (!session.shows(whole, FAIL)) {
      // Otherwise every patch would pass, and all the changes would be called minimal.
      session.beginLastChecks();
      sharesBuilds = false;
      distrustBuilds(sides.ends().bad() + " failed only in a clean tree");
    }
  }

  private void requirePasses(Session<Patch> session) throws Stopped {
    Patch none = whole.with(new BitSet()).forCleanTree();
    if (!session.shows(none, PASS)) {
      throw session.known(none).equals(Optional.of(FAIL))
          ? sides.ends().goodFails(session)
          : sides.ends().goodIsUnresolved(session);
    }
  }

  private Status search(Session<Patch> session, Patch start) {
    best = start;
    try {
      best = session.run(PatchSearch.minimize(start, units), heldBack, this::follow);
      return Status.COMPLETE;
    } catch (Stopped e) {
      return Status.of(e);
    }
  }

  private void follow(Event<Patch> event) {
    if (event instanceof Event.Answered<Patch> answer && answer.verdict().outcome() == FAIL) {
      best = answer.candidate();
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

  /** Whether, in clean trees, it is the best patch that makes the difference. */
  private boolean holds(Session<Patch> session) throws Stopped {
    session.beginLastChecks();
    requirePasses(session);
    return best.equals(whole) || session.shows(best.forCleanTree(), FAIL);
  }

  private void distrustBuilds(String why) {
    context
        .console()
        .notice(why + ", so incremental builds cannot be trusted; each run now gets a clean tree");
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
    context
        .summary()
        .put("files", best.effects().stream().map(effect -> effect.latest().path()).toList());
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
