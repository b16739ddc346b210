package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Parses SMT-LIB, and any other bytes, in linear time. A node's field says what its place holds.
 */
final class SmtReader {
  /** A list whose end has not come yet. */
  private static final class Open {
    final String field;
    final List<Node> children = new ArrayList<>();
    // Its parts so far, without brackets and comments, and the text of the first.
    int count;
    String head = "";

    Open(String field) {
      this.field = field;
    }
  }

  private final String text;
  private final Deque<Open> open = new ArrayDeque<>(List.of(new Open("script")));

  private SmtReader(String text) {
    this.text = text;
  }

  static Node read(Bytes bytes) {
    SmtReader reader = new SmtReader(bytes.latin1());
    for (int at = 0; at < bytes.length(); ) {
      at = Unit.isBlank(bytes.at(at)) ? at + 1 : reader.token(at);
    }
    while (reader.open.size() > 1) {
      reader.add(Node.over("unclosed", reader.open.pop().children), "");
    }
    return new Node("script", true, 0, bytes.length(), reader.open.pop().children);
  }

  private int token(int start) {
    char first = text.charAt(start);
    int end = end(start);
    if (first == ';') {
      open.element().children.add(new Node("comment", true, start, end, List.of()));
    } else if (first == '(') {
      open.push(new Open(nextField(open.element())));
      open.element().children.add(new Node("(", false, start, end, List.of()));
    } else if (first == ')' && open.size() > 1) {
      Open list = open.pop();
      list.children.add(new Node(")", false, start, end, List.of()));
      add(Node.over(kind(list), list.children), list.field);
    } else {
      Open list = open.element();
      list.head = list.count == 0 ? text.substring(start, end) : list.head;
      String kind =
          Character.isDigit(first) || first == '#' || first == '"'
              ? "literal"
              : first == ':' ? "keyword_name" : "symbol";
      add(new Node(kind, true, start, end, List.of()), nextField(list));
    }
    return end;
  }

  private int end(int start) {
    char first = text.charAt(start);
    int end = start + 1;
    if (first == '"' || first == '|') {
      end = text.indexOf(first, end) + 1;
      // Two quotes stand for one.
      while (first == '"' && end > 0 && text.startsWith("\"", end)) {
        int next = text.indexOf(first, end + 1);
        if (next < 0) {
          break;
        }
        end = next + 1;
      }
      return Math.max(end, start + 1);
    }
    String stops = first == ';' ? "\r\n" : "();\"|";
    while (first != '('
        && first != ')'
        && end < text.length()
        && stops.indexOf(text.charAt(end)) < 0
        && (first == ';' || !Unit.isBlank(text.charAt(end)))) {
      end++;
    }
    return end;
  }

  private void add(Node node, String field) {
    node.field = field;
    open.element().children.add(node);
    open.element().count++;
  }

  private static String nextField(Open list) {
    int i = list.count;
    return switch (list.field) {
      case "script" -> "command";
      case "command" -> i == 0 ? "head" : inCommand(list.head, i);
      case "term", "body" -> i == 0 ? "head" : inTerm(list.head, i);
      case "bindings" -> "binding";
      case "variables" -> "variable";
      case "binding" -> nth(i, "name", "term");
      case "variable" -> nth(i, "name", "sort");
      case "sorts" -> "sort";
      case "terms" -> "term";
      case "head", "sort", "index" -> "index";
      default -> "";
    };
  }

  private static String inCommand(String head, int i) {
    return switch (head) {
      case "declare-const" -> nth(i - 1, "name", "sort");
      case "declare-fun" -> nth(i - 1, "name", "sorts", "sort");
      case "define-const" -> nth(i - 1, "name", "sort", "body");
      case "define-fun", "define-fun-rec" -> nth(i - 1, "name", "variables", "sort", "body");
      case "declare-sort" -> nth(i - 1, "name");
      case "define-sort" -> nth(i - 1, "name", "sorts", "sort");
      case "assert", "assert-soft", "simplify", "eval", "minimize", "maximize" ->
          nth(i - 1, "term");
      case "get-value", "check-sat-assuming" -> nth(i - 1, "terms");
      default -> "";
    };
  }

  private static String inTerm(String head, int i) {
    return switch (head) {
      case "let" -> nth(i - 1, "bindings", "body");
      case "forall", "exists", "lambda" -> nth(i - 1, "variables", "body");
      case "!", "match" -> nth(i - 1, "term");
      case "_", "as" -> "index";
      default -> "term";
    };
  }

  private static String nth(int i, String... fields) {
    return i < fields.length ? fields[i] : "";
  }

  private static String kind(Open list) {
    if (!list.field.equals("term") && !list.field.equals("body")) {
      return list.field.isEmpty() ? "list" : list.field;
    }
    return switch (list.head) {
      case "let" -> "let";
      case "forall", "exists", "lambda" -> "quantifier";
      case "!" -> "annotation";
      case "_", "as" -> "indexed";
      default -> "application";
    };
  }
}
