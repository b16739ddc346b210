package dev.ddmin.core;

/** What one test of a candidate shows. */
public enum Outcome {
  /** The bug is there. */
  FAIL,
  /** All is well. */
  PASS,
  /** Something else went wrong, so the test says nothing about the bug. */
  UNRESOLVED
}
