package dev.ddmin.workflow.isolate;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Stopped;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;

/**
 * Whether a search can trust trees that earlier runs have used. It does until one proves to mislead
 * the oracle, and from then on each run gets a clean tree.
 */
public final class StaleBuilds {
  /** One more run of a version, in the kind of tree that is being lent. */
  @FunctionalInterface
  public interface Test {
    Outcome run(boolean inUsedTree) throws Stopped;
  }

  /** An end of the search, which has so many tries to show its outcome. */
  public record End(String name, Outcome outcome, int tries, Test test) {
    /** What it means if it shows that only in a clean tree. */
    public String sign() {
      return name + (outcome == Outcome.PASS ? " passed" : " failed") + " only in a clean tree";
    }
  }

  private final Session<?> session;
  private final WorkTrees<?> trees;
  private final Observer observer;
  private boolean distrusted;

  public StaleBuilds(Session<?> session, WorkTrees<?> trees, Observer observer) {
    this.session = session;
    this.trees = trees;
    this.observer = observer;
  }

  public boolean areDistrusted() {
    return distrusted;
  }

  /** The next runs get used trees, if those are still trusted. */
  public void lendUsedTrees() {
    trees.reuse(!distrusted);
  }

  public void lendCleanTrees() {
    trees.reuse(false);
  }

  public boolean showsInUsedTrees(End end) throws Stopped {
    lendUsedTrees();
    return shows(end, true);
  }

  public boolean showsInCleanTrees(End end) throws Stopped {
    lendCleanTrees();
    return shows(end, false);
  }

  /** For the rest of the search. */
  public void distrust() {
    distrusted = true;
    if (session.reusesBuilds()) {
      session.distrustBuilds();
    }
  }

  /** Tells the user which sign it was that led to clean trees. */
  public void announce(String sign) {
    observer.notice(
        sign + ", so incremental builds cannot be trusted; each run now gets a clean tree");
  }

  private static boolean shows(End end, boolean inUsedTree) throws Stopped {
    for (int i = 0; i < end.tries; i++) {
      if (end.test.run(inUsedTree) == end.outcome) {
        return true;
      }
    }
    return false;
  }
}
