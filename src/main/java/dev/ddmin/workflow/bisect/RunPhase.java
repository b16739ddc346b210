package dev.ddmin.workflow.bisect;

import dev.ddmin.git.Repository.Span;
import dev.ddmin.git.Revision;

/**
 * The kinds of run in a bisection. Each has serials of its own, so that no run answers for one of
 * another kind, and a journal tells them apart.
 */
@SuppressWarnings("EnumOrdinal")
enum RunPhase {
  /** The search, in trees that are used again. */
  USED,
  /** The search, once it needs a clean tree for each run. */
  CLEAN,
  // These two find out whether it does.
  USED_TRIAL,
  CLEAN_TRIAL,
  /** Runs in clean trees whose output is shown. */
  CHECK;

  /** The run with this number in the phase. One that verifies shares no other commit's tree. */
  Revision revision(Span span, int commit, int number, boolean verifies) {
    return span.revision(commit, serial(number), verifies);
  }

  int serial(int number) {
    return number * values().length + ordinal();
  }
}
