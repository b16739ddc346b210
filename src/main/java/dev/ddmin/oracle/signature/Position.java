package dev.ddmin.oracle.signature;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A line of a source file, as a report gives it. */
record Position(String path, int line) {
  private static final Pattern IN_REPORT =
      Pattern.compile(
          "(?<![\\w.~+@/-])(?:file://)?([\\w.~+@/-]+\\.[A-Za-z]\\w*)(?::|:line |\"?,? line"
              + " )([1-9]\\d{0,8})");
  private static final Pattern COMPILED =
      Pattern.compile(
          ".*\\.(?:[ch](?:c|h|pp|xx)?|mm?|cs|d|f90|go|hs|java|kt|ml|rs|scala|swift|zig)");

  /** The first that the text has. */
  static Optional<Position> in(String text) {
    return allIn(text).findFirst();
  }

  static Stream<Position> allIn(String text) {
    return IN_REPORT
        .matcher(text)
        .results()
        .map(found -> new Position(found.group(1), Integer.parseInt(found.group(2))));
  }

  boolean isInCompiledSource() {
    return COMPILED.matcher(path).matches();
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
