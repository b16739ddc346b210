package dev.ddmin.oracle.remote;

import java.io.IOException;

/** Every worker has been dropped. The message has a line for each, with the reason. */
public final class NoWorkers extends IOException {
  private static final long serialVersionUID = 1;

  NoWorkers(String reasons) {
    super(reasons);
  }
}
