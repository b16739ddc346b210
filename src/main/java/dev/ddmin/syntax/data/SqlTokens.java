package dev.ddmin.syntax.data;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import java.util.Locale;

/**
 * A cursor over the tokens of SQL, without its comments. It makes no objects, for dumps are big.
 */
final class SqlTokens {
  private final Bytes text;
  private final boolean backslashes;
  private int start;
  private int end;
  private int previousEnd;
  private boolean broken;

  /** Whether a backslash escapes a quote depends on the dialect. */
  SqlTokens(Bytes text, boolean backslashes) {
    this.text = text;
    this.backslashes = backslashes;
    moveTo(Encoding.UTF_8.markLength(text));
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  int previousEnd() {
    return previousEnd;
  }

  boolean atEnd() {
    return start == text.length();
  }

  /** Whether a quote did not end, or ended where it was meant to be escaped. */
  boolean isBroken() {
    return broken;
  }

  /** Whether the token is this symbol, or this word, which is given in lower case. */
  boolean is(String token) {
    if (end - start != token.length()) {
      return false;
    }
    for (int i = 0; i < token.length(); i++) {
      if (Character.toLowerCase(text.at(start + i)) != token.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Moves on if the token is this one. */
  boolean accept(String token) {
    boolean found = is(token);
    if (found) {
      next();
    }
    return found;
  }

  /** The token as a name: without quotes, and in lower case. */
  String name() {
    int margin = end - start > 1 && !Unit.isWord(text.at(start)) ? 1 : 0;
    return text.latin1(start + margin, end - margin).toLowerCase(Locale.ROOT);
  }

  void next() {
    moveTo(end);
  }

  void moveTo(int offset) {
    previousEnd = offset;
    start = skipComments(offset);
    int first = at(start);
    end = Math.min(start + 1, text.length());
    if (first == '\'' || first == '"' || first == '`' || first == '[') {
      quoted(first);
    } else if (first >= 0 && Unit.isWord(first)) {
      while (end < text.length() && Unit.isWord(text.at(end))) {
        end++;
      }
    }
  }

  /** Square brackets quote a name or hold an array. Either way they are one token. */
  private void quoted(int open) {
    int close = open == '[' ? ']' : open;
    for (int depth = 1; end < text.length(); ) {
      int c = text.at(end++);
      if ((c == '\\' && backslashes && open == '\'') || (c == open && c == close && at(end) == c)) {
        end++;
      } else if (c == close && --depth == 0) {
        broken |= !backslashes && at(end - 2) == '\\' && at(end) >= 0 && Unit.isWord(at(end));
        return;
      } else if (c == open) {
        depth++;
      }
    }
    end = text.length();
    broken = true;
  }

  private int skipComments(int offset) {
    int at = offset;
    while (at < text.length()) {
      if (Unit.isBlank(text.at(at))) {
        at++;
      } else if (text.at(at) == '-' && at(at + 1) == '-') {
        at = Unit.LINE.next(text, Encoding.UTF_8, at);
      } else if (text.at(at) == '/' && at(at + 1) == '*') {
        at += 4;
        while (at < text.length() && (text.at(at - 2) != '*' || text.at(at - 1) != '/')) {
          at++;
        }
      } else {
        break;
      }
    }
    return Math.min(at, text.length());
  }

  private int at(int offset) {
    return offset < text.length() ? text.at(offset) : -1;
  }
}
