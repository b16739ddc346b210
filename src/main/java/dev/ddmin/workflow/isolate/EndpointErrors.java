package dev.ddmin.workflow.isolate;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.session.Session;

/**
 * Explains two versions of a project that do not behave as a search needs.
 *
 * @param good the one that should pass, as the user knows it
 */
public record EndpointErrors(String good, String bad, OracleSpec options) {
  static final String EMPTY = "the empty directory";

  static EndpointErrors ofRevisions(String good, String bad, OracleSpec options) {
    return new EndpointErrors("--good " + good, "--bad " + bad, options);
  }

  Problem reversed(Session<?> session) {
    return reversed(session, "Swap them, or:");
  }

  public Problem reversed(Session<?> session, String fix) {
    return session.giveUp(
        Reason.REVERSED,
        good
            + " fails and "
            + bad
            + " passes, which is the wrong way round. "
            + fix
            + "\n"
            + form());
  }

  public Problem badDoesNotFail(Session<?> session) {
    boolean isSkipped = !options.isScript() && session.lastRun().contains(" exit 125\n");
    String fix =
        isSkipped
            ? "Exit 125 means \"cannot be tested\"; if it is the failure, add --exit-code 125."
            : form();
    return explain(session, Reason.NOT_REPRODUCED, bad + " does not fail", fix);
  }

  /** After a few tries, where {@code --flaky} would give it more. */
  Problem badHasNotFailedYet(Session<?> session) {
    String fix = form() + "\nIf the failure shows only now and then, add --flaky.";
    return explain(session, Reason.NOT_REPRODUCED, bad + " does not fail", fix);
  }

  Problem goodFailsSometimes(Session<?> session) {
    return session.giveUp(
        Reason.PASSING_FAILS,
        good
            + " fails too, now and then, so a patch that fails may be innocent.\nHave the oracle"
            + " repeat the test and report the bug only if every repeat shows it, or tell the two"
            + "\nfailures apart with --match.");
  }

  public Problem goodFails(Session<?> session) {
    return explain(
        session,
        good.equals(EMPTY) ? Reason.EMPTY_FAILS : Reason.PASSING_FAILS,
        good + " fails too",
        "Give a version without the bug, and check that the oracle tests that copy.");
  }

  public Problem goodIsUnresolved(Session<?> session) {
    return explain(
        session,
        Reason.PASSING_UNRESOLVED,
        good + " does not pass, but goes wrong in some other way",
        good.equals(EMPTY)
            ? "Give --passing a directory that passes."
            : "Give a version that passes.");
  }

  private Problem explain(Session<?> session, Reason reason, String what, String fix) {
    return session.giveUp(
        reason, String.join("\n", what + ". The last run:", session.lastRun(), place(), fix));
  }

  private String place() {
    return options.hasCwd()
        ? "Each run is in the directory of --cwd, and gets the path of its copy of the project as "
            + (options.isScript() ? "\"$1\"." : "{}.")
        : "Each run is in a private copy of the project; --with adds a file, and --setup builds.";
  }

  private String form() {
    return options.isScript()
        ? "An --oracle must exit 0 when the bug is there. A script for 'git bisect run' exits 0"
            + " when all is well, so it goes after --."
        : "A program after -- must fail, or print what --match says, when the bug is there. A"
            + " script that exits 0 then goes after --oracle.";
  }
}
