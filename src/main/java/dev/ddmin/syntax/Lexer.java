package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;

/**
 * Splits any bytes into words, strings, comments and symbols, in linear time. Only white space lies
 * between them. What would start a string or a comment that never ends is a mere symbol.
 */
public final class Lexer implements Iterator<Lexer.Token> {
  /** The kinds of token. */
  public enum Kind {
    WORD,
    STRING,
    COMMENT,
    SYMBOL
  }

  /** A range of the text. */
  public record Token(Kind kind, int start, int end) {}

  private static final class Delimiters {
    final Kind kind;
    final String open;
    final String close;
    final boolean multiline;

    // A search that found no end is not repeated from within the stretch that it covered.
    int unclosedUntil;

    Delimiters(Kind kind, String row, boolean multiline) {
      int space = row.indexOf(' ');
      this.kind = kind;
      this.open = space < 0 ? row : row.substring(0, space);
      this.close = space >= 0 ? row.substring(space + 1) : kind == Kind.STRING ? row : "\n";
      this.multiline = multiline;
    }
  }

  private final Bytes text;
  private final int end;
  private final String letters;
  private final List<Delimiters> delimiters = new ArrayList<>();
  private int at;

  public Lexer(Bytes text, Language language) {
    this(text, 0, text.length(), language);
  }

  Lexer(Bytes text, int start, int end, Language language) {
    this.text = text;
    this.at = start;
    this.end = end;
    this.letters = language.letters();
    language
        .rows(TableKey.COMMENTS)
        .forEach(row -> delimiters.add(new Delimiters(Kind.COMMENT, row, true)));
    language
        .rows(TableKey.QUOTE)
        .forEach(row -> delimiters.add(new Delimiters(Kind.STRING, row, true)));
    delimiters.add(new Delimiters(Kind.STRING, "\"", false));
    delimiters.add(new Delimiters(Kind.STRING, "'", false));
  }

  /** The words of a text, numbers aside. */
  public static Set<String> words(Bytes text, Language language) {
    Set<String> words = new HashSet<>();
    new Lexer(text, language)
        .forEachRemaining(
            token -> {
              if (token.kind() == Kind.WORD && !Character.isDigit(text.at(token.start()))) {
                words.add(text.latin1(token.start(), token.end()));
              }
            });
    return words;
  }

  @Override
  public boolean hasNext() {
    while (at < end && Unit.isBlank(text.at(at))) {
      at++;
    }
    return at < end;
  }

  @Override
  public Token next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    int start = at;
    while (at < end && (Unit.isWord(text.at(at)) || letters.indexOf(text.at(at)) >= 0)) {
      at++;
    }
    if (at > start) {
      return new Token(Kind.WORD, start, at);
    }
    for (Delimiters d : delimiters) {
      if (start >= d.unclosedUntil
          && startsWith(start, d.open)
          && !isApostrophe(start)
          && skip(d)) {
        return new Token(d.kind, start, at);
      }
    }
    return new Token(Kind.SYMBOL, start, ++at);
  }

  private boolean isApostrophe(int offset) {
    return text.at(offset) == '\''
        && offset > 1
        && Unit.isWord(text.at(offset - 1))
        && Unit.isWord(text.at(offset - 2));
  }

  private boolean skip(Delimiters d) {
    boolean toLineEnd = d.close.equals("\n");
    int i = at + d.open.length();
    for (; i < end && !startsWith(i, d.close) && (d.multiline || text.at(i) != '\n'); i++) {
      if (d.kind == Kind.STRING && text.at(i) == '\\') {
        i++;
      }
    }
    if (toLineEnd) {
      at = i;
      while (Unit.isBlank(text.at(at - 1))) {
        at--;
      }
    } else if (startsWith(i, d.close)) {
      at = i + d.close.length();
    } else {
      d.unclosedUntil = i;
      return false;
    }
    return true;
  }

  private boolean startsWith(int offset, String prefix) {
    for (int i = 0; i < prefix.length(); i++) {
      if (offset + i >= end || text.at(offset + i) != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }
}
