package dev.ddmin.session;

import dev.ddmin.engine.Stopped;

/** Makes another run of the original. */
@FunctionalInterface
public interface Repetition {
  void run() throws Stopped;
}
