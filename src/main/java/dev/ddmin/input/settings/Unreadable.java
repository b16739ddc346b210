package dev.ddmin.input.settings;

/** A file cannot be taken apart into keys. The message says why. */
public final class Unreadable extends Exception {
  private static final long serialVersionUID = 1;

  Unreadable(String message) {
    super(message);
  }
}
