package dev.ddmin.cli.isolate;

import dev.ddmin.cli.Problem;
import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.session.Session;

/**
 * Explains two versions of a project that do not behave as a search needs.
 *
 * @param good the one that should pass, as the user knows it
 */
public record Ends(String good, String bad, boolean isScript) {
  static final String EMPTY = "the empty directory";

  private static final String OWN_COPY =
      "Each run has a private copy of the project as its working directory, without what is not"
          + " part of it; --with adds a file, and --setup builds. Copies are used again, so the"
          + " oracle must not mind what an earlier run left.";

  public static Ends ofRevisions(String good, String bad, OracleOptions options) {
    return new Ends("--good " + good, "--bad " + bad, options.isScript());
  }

  public Problem reversed(Session<?> session) {
    return session.giveUp(
        Reason.REVERSED,
        good
            + " fails and "
            + bad
            + " passes, which is the wrong way round. Swap them, or:\n"
            + form());
  }

  public Problem badDoesNotFail(Session<?> session) {
    return explain(session, Reason.NOT_REPRODUCED, bad + " does not fail", form());
  }

  public Problem goodFails(Session<?> session) {
    return explain(
        session,
        good.equals(EMPTY) ? Reason.EMPTY_FAILS : Reason.PASSING_FAILS,
        good + " fails too",
        "Give a version without the bug, and check that the oracle tests its working directory.");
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

  private Problem explain(Session<?> session, Reason reason, String what, String mend) {
    return session.giveUp(
        reason, String.join("\n", what + ". The last run:", session.lastRun(), mend, OWN_COPY));
  }

  private String form() {
    return isScript
        ? "An --oracle must exit 0 when the bug is there. A script for 'git bisect run' exits 0"
            + " when all is well, so it goes after --."
        : "A program after -- must fail, or print what --match says, when the bug is there. A"
            + " script that exits 0 then goes after --oracle.";
  }
}
