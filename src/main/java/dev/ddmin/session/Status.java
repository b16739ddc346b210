package dev.ddmin.session;

import dev.ddmin.engine.Stopped;

/** How a search or a command ended. */
public enum Status {
  COMPLETE,
  BUDGET,
  INTERRUPTED,
  ERROR;

  public static Status of(Stopped stop) {
    return stop.interrupted() ? INTERRUPTED : BUDGET;
  }
}
