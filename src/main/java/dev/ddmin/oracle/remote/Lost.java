package dev.ddmin.oracle.remote;

import java.io.IOException;

/** A worker's shell did not start, or has gone. That says nothing of a candidate. */
final class Lost extends IOException {
  private static final long serialVersionUID = 1;

  Lost(String why) {
    super(why);
  }
}
