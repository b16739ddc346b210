package dev.ddmin.request;

import java.nio.file.Path;
import java.util.Optional;

/** What a command works on, as the user and the oracle's words refer to it. */
public interface Input {
  /** Where it is, if that is one place on disk. */
  Optional<Path> path();

  /** The name that the oracle sees. */
  String name();

  /** Whether a word of the user's means this input. */
  boolean isNamedBy(String word);

  /** Whether a word of the user's means this input or a part of it. */
  default boolean holds(String word) {
    return isNamedBy(word);
  }

  /** As the user knows it. A search is resumed only under the same label. */
  default String label() {
    return path().map(Path::toString).orElse("-");
  }
}
