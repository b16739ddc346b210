package dev.ddmin.syntax;

import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.List;

/** Splits LLVM IR into leaves. Only white space lies between them. */
final class LlvmLexer {
  private final String text;
  private int at;

  private LlvmLexer(String text) {
    this.text = text;
  }

  static List<Node> tokens(String text) {
    LlvmLexer lexer = new LlvmLexer(text);
    List<Node> tokens = new ArrayList<>();
    while (lexer.at < text.length()) {
      if (Unit.isBlank(text.charAt(lexer.at))) {
        lexer.at++;
      } else {
        int start = lexer.at;
        String kind = lexer.next();
        tokens.add(new Node(kind, kind.length() > 1, start, lexer.at, List.of()));
      }
    }
    return tokens;
  }

  private String next() {
    char first = text.charAt(at);
    if (first == ';') {
      while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
        at++;
      }
      return "comment";
    }
    String sigil =
        switch (first) {
          // Its place may show later that it names a value or a block.
          case '%' -> "type_name";
          case '@' -> "global";
          case '!' -> "metadata";
          case '#' -> "attribute_group";
          case '$' -> "comdat";
          default -> text.startsWith("c\"", at) ? "string" : "";
        };
    if (!sigil.isEmpty()) {
      at++;
      return skipName() ? sigil : String.valueOf(first);
    }
    if (!skipName()) {
      at++;
      return String.valueOf(first);
    }
    if (text.startsWith(":", at)) {
      at++;
      return "label";
    }
    return first == '"' ? "string" : first == '-' || Character.isDigit(first) ? "number" : "word";
  }

  private boolean skipName() {
    int end = at;
    if (text.startsWith("\"", at)) {
      do {
        end++;
      } while (end < text.length() && text.charAt(end) != '"' && text.charAt(end) != '\n');
      end = text.startsWith("\"", end) ? end + 1 : at;
    } else {
      while (end < text.length()
          && (Unit.isWord(text.charAt(end)) || "-+.$".indexOf(text.charAt(end)) >= 0)) {
        end++;
      }
    }
    boolean found = end > at;
    at = end;
    return found;
  }
}
