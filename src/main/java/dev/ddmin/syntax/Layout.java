package dev.ddmin.syntax;

import java.util.Locale;

/** How the source code of a language is arranged. */
public enum Layout {
  /** Statements end in semicolons. */
  BRACES,
  /** There are braces, but the end of a line may end a statement. */
  BRACES_AND_LINES,
  /** Indentation makes the blocks. */
  INDENT,
  /** Lines are left as they are. */
  LINES,
  DATA;

  static Layout named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  public boolean isByLines() {
    return this == INDENT || this == LINES;
  }
}
