package dev.ddmin.oracle.remote;

import java.io.IOException;

/** A worker's shell did not start, or has gone. That says nothing of a candidate. */
final class WorkerLost extends IOException {
  private static final long serialVersionUID = 1;

  WorkerLost(String why) {
    super(why);
  }
}
