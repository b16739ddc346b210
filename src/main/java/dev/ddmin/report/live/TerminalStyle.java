package dev.ddmin.report.live;

import dev.ddmin.process.Inherited;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the user's terminal can do, and the user wants of it.
 *
 * @param moves whether it can move its cursor
 */
record TerminalStyle(boolean moves, boolean colour, boolean unicode) {
  static TerminalStyle ofUser() {
    return of(Inherited.environment());
  }

  static TerminalStyle of(Map<String, String> variables) {
    String term = variables.getOrDefault("TERM", "");
    String locale =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> variables.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("C");
    return new TerminalStyle(
        !term.isEmpty() && !term.equals("dumb"),
        variables.getOrDefault("NO_COLOR", "").isEmpty(),
        locale.matches("(?i).*utf-?8.*"));
  }

  String separator() {
    return unicode ? " · " : " | ";
  }

  String margin() {
    return unicode ? "│ " : "| ";
  }

  /** From an empty cell to a full one, in eighths. */
  String bars() {
    return unicode ? " ▁▂▃▄▅▆▇█" : " __..::##";
  }
}
