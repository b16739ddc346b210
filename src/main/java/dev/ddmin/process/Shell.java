package dev.ddmin.process;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Quotes text so that {@code sh} reads it as text. */
public final class Shell {
  private Shell() {}

  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String quote(List<String> words) {
    return words.stream().map(Shell::quote).collect(joining(" "));
  }
}
