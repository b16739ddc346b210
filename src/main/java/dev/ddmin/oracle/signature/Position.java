package dev.ddmin.oracle.signature;

import java.util.Optional;
import java.util.regex.Pattern;

/** A line of a source file, as a report gives it. */
record Position(String path, int line) {
  private static final Pattern IN_REPORT =
      Pattern.compile(
          "(?<![\\w.~+@/-])(?:file://)?([\\w.~+@/-]+\\.[A-Za-z]\\w*)(?::|:line |\"?,? line"
              + " )([1-9]\\d{0,8})");

  /** The first that the text has. */
  static Optional<Position> in(String text) {
    return IN_REPORT
        .matcher(text)
        .results()
        .findFirst()
        .map(found -> new Position(found.group(1), Integer.parseInt(found.group(2))));
  }

  String fileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Without the directory, which may be another in each run. */
  @Override
  public String toString() {
    return fileName() + ":" + line;
  }
}
