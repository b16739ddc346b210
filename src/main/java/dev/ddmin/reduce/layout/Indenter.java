package dev.ddmin.reduce.layout;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Layout;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Lexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Arranges source code for reading. Only the white space between tokens changes. */
public final class Indenter {
  private static final int WIDTH = 72;
  private static final int DEEPEST = 20;

  private final Bytes text;
  private final Layout style;
  private final List<Token> tokens = new ArrayList<>();

  // For indentation that makes blocks: the old widths of the open levels.
  private final Deque<Integer> indents = new ArrayDeque<>(List.of(0));

  // For the styles with braces: whether each open bracket is spread over lines.
  private final Deque<Boolean> spread = new ArrayDeque<>();
  private int depth;
  private boolean directive;

  private Indenter(Bytes text, Language language) {
    this.text = text;
    this.style = language.layout().orElseThrow();
    new Lexer(text, language).forEachRemaining(tokens::add);
  }

  public static Edit of(Bytes text, Language language) {
    return new Indenter(text, language).edit();
  }

  private Edit edit() {
    Edit.Builder edit = new Edit.Builder();
    int at = 0;
    for (int i = 0; i <= tokens.size(); i++) {
      int next = i < tokens.size() ? tokens.get(i).start() : text.length();
      String old = text.latin1(at, next);
      String gap = i == 0 ? "" : i == tokens.size() ? "\n" : gap(i, old);
      if (!gap.equals(old)) {
        edit.replace(at, next, Bytes.ofLatin1(gap));
      }
      at = i < tokens.size() ? tokens.get(i).end() : next;
    }
    return edit.build();
  }

  /** The white space in front of a token. */
  private String gap(int i, String old) {
    int lineEnd = Math.max(old.lastIndexOf('\n'), old.lastIndexOf('\r'));
    if (style.isByLines()) {
      return lineEnd < 0 ? inline(i, old) : "\n" + indentation(old.substring(lineEnd + 1));
    }
    boolean breaks = breaksBefore(i, lineEnd >= 0);
    return breaks ? "\n" + "  ".repeat(Math.min(depth, DEEPEST)) : inline(i, old);
  }

  private String indentation(String old) {
    if (style == Layout.LINES) {
      return old;
    }
    while (indents.element() > old.length()) {
      indents.pop();
    }
    if (indents.element() < old.length()) {
      indents.push(old.length());
    }
    return "  ".repeat(indents.size() - 1);
  }

  private boolean breaksBefore(int i, boolean broke) {
    char left = symbol(i - 1);
    char right = symbol(i);
    directive |= left == '#' && (i == 1 || text.at(tokens.get(i - 1).start() - 1) <= ' ');
    if (directive) {
      directive = !broke || left == '\\';
      return broke;
    }
    if ("([{".indexOf(left) >= 0) {
      spread.push(shouldSpread(i - 1));
      depth += spread.element() ? 1 : 0;
    }
    boolean inBlock = spread.isEmpty() || spread.element();
    if (")]}".indexOf(right) >= 0 && !spread.isEmpty() && spread.pop()) {
      depth--;
      return true;
    }
    boolean afterComment = tokens.get(i - 1).kind() == Lexer.Kind.COMMENT;
    if (broke && (afterComment || right == '#' || mayEndStatement(left, right))) {
      return true;
    }
    return inBlock && startsElement(i);
  }

  private boolean startsElement(int i) {
    char left = symbol(i - 1);
    if (left == '}') {
      // Not the name in "struct {...} name;".
      return symbol(i) == ' ' && ";=".indexOf(symbol(i + 1)) < 0 && !continues(i);
    }
    return "([{;".indexOf(left) >= 0 || (left == ',' && style == Layout.DATA);
  }

  private boolean mayEndStatement(char left, char right) {
    return style == Layout.BRACES_AND_LINES
        && " )]}+-".indexOf(left) >= 0
        && ")]}.".indexOf(right) < 0;
  }

  private boolean continues(int i) {
    return text.latin1(tokens.get(i).start(), tokens.get(i).end())
        .matches("else|catch|finally|while");
  }

  /** A block gets lines of its own if it holds statements, and data if it is too long for one. */
  private boolean shouldSpread(int open) {
    boolean data = style == Layout.DATA;
    if (!data && symbol(open) != '{') {
      return false;
    }
    int level = 0;
    int width = 0;
    for (int i = open + 1; i < tokens.size() && width <= WIDTH; i++) {
      char c = symbol(i);
      level += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      if (level < 0) {
        return false;
      }
      if (!data && (c == ';' || (level == 0 && endsLine(i)))) {
        return true;
      }
      width += tokens.get(i).end() - tokens.get(i).start();
    }
    return true;
  }

  private boolean endsLine(int i) {
    return style == Layout.BRACES_AND_LINES
        && i + 1 < tokens.size()
        && blanksBefore(i + 1).contains("\n");
  }

  private String blanksBefore(int i) {
    int from = tokens.get(i - 1).end();
    int to = tokens.get(i).start();
    return text.latin1(from, to);
  }

  private String inline(int i, String old) {
    char left = symbol(i - 1);
    char right = symbol(i);
    if (style == Layout.LINES) {
      return old.isEmpty() ? "" : " ";
    }
    if ("([".indexOf(left) >= 0 || ")],;".indexOf(right) >= 0 || (left == '{' && right == '}')) {
      return "";
    }
    boolean spaced =
        left == ',' || (style == Layout.DATA ? left == ':' : right == '{' && left == ')');
    return spaced || (!old.isEmpty() && style != Layout.DATA) ? " " : "";
  }

  /** The token if it is a symbol, else a space. */
  private char symbol(int i) {
    return i < tokens.size() && tokens.get(i).kind() == Lexer.Kind.SYMBOL
        ? (char) text.at(tokens.get(i).start())
        : ' ';
  }
}
