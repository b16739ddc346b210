package dev.ddmin.git;

import java.io.IOException;

/** A repository or revision cannot be used. The message names the cause and the fix. */
public final class GitException extends IOException {
  private static final long serialVersionUID = 1;

  GitException(String message) {
    super(message);
  }
}
