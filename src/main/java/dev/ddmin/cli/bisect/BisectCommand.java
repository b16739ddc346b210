package dev.ddmin.cli.bisect;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.cli.file.Revisions;
import dev.ddmin.cli.isolate.EndpointErrors;
import dev.ddmin.cli.isolate.TreeIsolation;
import dev.ddmin.cli.isolate.TreePair;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.OracleWarnings;
import dev.ddmin.cli.session.ResumeStore;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.culprit.Bisection;
import dev.ddmin.core.culprit.Finding;
import dev.ddmin.engine.Stopped;
import dev.ddmin.git.GitException;
import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;
import dev.ddmin.git.Snapshots;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.layout.Fixtures;
import dev.ddmin.oracle.layout.WorkTrees;
import dev.ddmin.output.OutputFile;
import dev.ddmin.report.Blame;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ddmin bisect}. */
@Command(
    name = "ddmin bisect",
    customSynopsis = {
      "ddmin bisect [OPTION...] --good REV --bad REV -- PROGRAM [ARG...]",
      "       ddmin bisect [OPTION...] --good REV --bad REV --oracle TEST"
    },
    description =
        "Prints the commit that brought a failure, even when the test is flaky. It tests in private"
            + " copies, and leaves your checkout alone.")
public final class BisectCommand extends SearchCommand {
  private static final int KEPT_BUILDS = 100;
  private static final int TRIES_TO_LEARN = 30;
  private static final int STEADY = 4;
  private static final double USUAL_CONFIDENCE = 0.999;

  @Option(names = "--good", paramLabel = "REV", description = "A commit without the bug.")
  private String good = "";

  @Option(names = "--bad", paramLabel = "REV", description = "A later commit with the bug.")
  private String bad = "";

  @Option(
      names = "--confidence",
      paramLabel = "P",
      description = "How sure to be before stopping. Default: 0.999.")
  private double confidence = USUAL_CONFIDENCE;

  @Option(
      names = "--flake-rate",
      paramLabel = "P",
      description = "A first guess at how often a good commit fails.")
  private @Nullable Double flakeRate;

  @Option(names = "--first-parent", description = "Take each merge for one commit.")
  private boolean firstParent;

  @Option(
      names = "--isolate",
      description = "Go on into the culprit's changes, and print the smallest patch instead.")
  private boolean isolate;

  private boolean found;

  @Override
  public String name() {
    return "bisect";
  }

  @Override
  protected void validateInputs() {
    if (!inputs.isEmpty() || good.isEmpty() || bad.isEmpty()) {
      throw Problem.usage(
          "give both ends and no input, as in: ddmin bisect --good v1.0 --bad HEAD -- make test");
    }
  }

  @Override
  protected void validate() {
    if (name != null) {
      throw Problem.usage("--name names standard input, which bisect does not read; drop it");
    }
    if (!(confidence > 0 && confidence < 1)) {
      throw Problem.usage("--confidence takes a probability above 0 and below 1, such as 0.99");
    }
    if (flakeRate != null && !(flakeRate >= 0 && flakeRate < 1)) {
      throw Problem.usage("--flake-rate takes a probability from 0 and below 1, such as 0.2");
    }
  }

  @Override
  protected Stream<String> otherInputs() {
    return Stream.empty();
  }

  @Override
  protected int exitStatus(Status status) {
    return found ? 0 : Reason.NO_CULPRIT.exitStatus;
  }

  @Override
  protected Status execute(Context context) throws IOException, Stopped {
    context.summary().put("culprit", null).put("confidence", null).put("signature", null);
    Revisions revisions = Revisions.resolve(good, bad, context);
    Span span = span(revisions);
    Optional<OutputFile> file = TreeIsolation.claim(this, context);
    Settings settings =
        Settings.NONE
            .text("good", revisions.good())
            .fraction("confidence", confidence == USUAL_CONFIDENCE ? null : confidence)
            .fraction("flake-rate", flakeRate)
            .flag("first-parent", firstParent);
    Fixtures fixtures = revisions.fixtures(oracle);
    WorkTrees<Revision> trees = trees(revisions, fixtures);
    try (Session<Revision> session =
        new Session<>(this, revisions, span.bad(), trees, settings, context)) {
      CulpritSearch hunt =
          new CulpritSearch(session, trees, span, bisection(span), context.console());
      Finding finding;
      try {
        finding = bisect(session, hunt, span, context);
      } catch (Stopped e) {
        return stop(e, context);
      }
      Blame blame = new Blame(revisions.repository(), span, finding);
      blame.summarise(context.summary());
      if (finding.kind() != Finding.Kind.CULPRIT) {
        throw acquittal(session, blame);
      }
      found = true;
      context.console().notice(blame.culprit());
      String culprit = span.commits().get(finding.blamed().get(0));
      if (context.dossier().isPresent()) {
        BugReportModel dossier = context.dossier().get();
        dossier.title("The commit that brought the failure");
        dossier.text(BugReportModel.Section.RESULT, culprit, "", "text", blame.culprit());
        if (!isolate) {
          dossier.remark(BugReportModel.Section.COMMAND, "In a checkout of that commit.");
          session.attest(hunt.inCleanTree(finding.blamed().get(0)), dossier);
        }
      }
      Status status = Status.COMPLETE;
      if (isolate) {
        if (finding.goodFailRate() > 0) {
          throw session.giveUp(Reason.PASSING_FAILS, blame.noPatch());
        }
        session.beginLastChecks();
        oracle.flaky |= finding.badFailRate() < 1;
        status = isolate(revisions, fixtures, culprit, file, context);
      } else {
        deliver(Bytes.utf8(culprit + "\n"), file, context);
      }
      session.finish(status == Status.COMPLETE);
      return status;
    }
  }

  private static Status stop(Stopped stop, Context context) {
    String why = stop.interrupted() ? "interrupted" : "stopped at the budget";
    String message = why + " with no culprit yet, --resume goes on";
    context.console().error(message + "; " + context.statistics());
    if (!stop.interrupted()) {
      context.summary().put("reason", "out-of-budget").put("message", message);
    }
    return Status.of(stop);
  }

  private Span span(Revisions ends) throws IOException {
    try {
      return ends.repository().span(ends.good(), ends.bad(), firstParent);
    } catch (GitException e) {
      throw new Problem(isSwapped(ends) ? Reason.REVERSED : Reason.BAD_INPUT, Problem.describe(e));
    }
  }

  private static boolean isSwapped(Revisions ends) throws IOException {
    try {
      ends.repository().span(ends.bad(), ends.good(), true);
      return true;
    } catch (GitException e) {
      return false;
    }
  }

  private Bisection bisection(Span span) {
    OptionalDouble guess =
        flakeRate == null ? OptionalDouble.empty() : OptionalDouble.of(flakeRate);
    return Bisection.of(span.parents(), confidence, guess, search.jobs(oracle.sharesDirectory()));
  }

  private WorkTrees<Revision> trees(Revisions revisions, Fixtures fixtures) {
    Snapshots snapshots = new Snapshots(revisions.repository(), fixtures::covers);
    int kept = oracle.hasSetup() ? KEPT_BUILDS : 0;
    return new WorkTrees<>(snapshots, fixtures, kept, oracle.sharesDirectory());
  }

  private Finding bisect(Session<Revision> session, CulpritSearch hunt, Span span, Context context)
      throws Stopped {
    new OracleWarnings(oracle, context).warn();
    if (oracle.learnsFailure()) {
      learnFailure(session, hunt);
    }
    context.console().notice("searching " + Text.count(span.bad().size(), "commit"));
    return hunt.run();
  }

  /** Only the bad end can teach the failure: a commit in between may be broken in another way. */
  private void learnFailure(Session<Revision> session, CulpritSearch hunt) throws Stopped {
    for (int tries = 1; ; tries++) {
      Outcome outcome = hunt.checkBadEnd();
      if (outcome == FAIL) {
        session.announceFailure();
        return;
      }
      if (tries == TRIES_TO_LEARN || (tries >= STEADY && outcome != PASS)) {
        throw ends().badDoesNotFail(session);
      }
      if (tries == STEADY && goodAlwaysFails(hunt)) {
        throw ends().reversed(session);
      }
    }
  }

  private static boolean goodAlwaysFails(CulpritSearch hunt) throws Stopped {
    for (int i = 0; i < STEADY; i++) {
      if (hunt.checkInCleanTree(0) != FAIL) {
        return false;
      }
    }
    return true;
  }

  private Problem acquittal(Session<Revision> session, Blame blame) throws IOException {
    return switch (blame.finding().kind()) {
      case NEVER_FAILS, BAD_UNRESOLVED -> ends().badDoesNotFail(session);
      case ALWAYS_FAILS -> ends().goodFails(session);
      case GOOD_UNRESOLVED -> ends().goodIsUnresolved(session);
      case REVERSED -> ends().reversed(session);
      case RANGE -> session.giveUp(Reason.UNRESOLVED_RANGE, blame.range());
      case ENVIRONMENT -> session.giveUp(Reason.ENVIRONMENT, blame.nobody());
      default -> session.giveUp(Reason.NO_CULPRIT, blame.nobody());
    };
  }

  private Status isolate(
      Revisions all, Fixtures fixtures, String culprit, Optional<OutputFile> file, Context context)
      throws IOException, Stopped {
    String parent = all.repository().firstParent(culprit).orElse(all.good());
    Revisions step =
        new Revisions(all.repository(), parent, culprit, parent + ".." + culprit + "!");
    // The command may have been stopped before it came this far.
    search.resume &= ResumeStore.exists(this, step);
    EndpointErrors ends = new EndpointErrors("the culprit's parent", "the culprit", oracle);
    return new TreeIsolation(TreePair.ofRevisions(step, ends, fixtures), List.of(), context)
        .run(this, file);
  }

  private void deliver(Bytes hash, Optional<OutputFile> file, Context context) throws IOException {
    if (file.isPresent()) {
      file.get().write(hash);
    }
    print(hash, context.console());
    context.summary().put("output", file.map(written -> written.path().toString()).orElse(null));
    context.console().notice(context.statistics().toString());
  }

  private EndpointErrors ends() {
    return EndpointErrors.ofRevisions(good, bad, oracle);
  }
}
