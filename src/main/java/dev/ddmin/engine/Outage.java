package dev.ddmin.engine;

/** The original has stopped failing for good. What the runs showed since then is forgotten. */
public final class Outage extends RuntimeException {
  private static final long serialVersionUID = 1;

  Outage(int runs) {
    super("the original no longer fails, in " + runs + " runs");
  }
}
