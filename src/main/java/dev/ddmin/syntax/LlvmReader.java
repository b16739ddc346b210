package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Parses LLVM IR of any version, and any other bytes, in linear time. */
final class LlvmReader {
  private static final Set<String> TERMINATORS =
      LlvmOperands.words(
          """
          ret br switch indirectbr invoke callbr resume unreachable catchswitch catchret
          cleanupret\
          """);
  private static final Set<String> CONTINUATIONS =
      LlvmOperands.words("to unwind cleanup catch filter personality");
  private static final Set<String> STARTS =
      LlvmOperands.words("define declare ret br switch store unreachable");

  private final String text;
  // The rows of the module and of each open bracket, the innermost first.
  private final Deque<List<Node>> open = new ArrayDeque<>();
  // The kinds that the next closed brackets of the module get, if they belong to a function.
  private boolean awaitsParameters;
  private boolean awaitsBody;

  private LlvmReader(String text) {
    this.text = text;
    open.push(new ArrayList<>());
  }

  static Node read(Bytes bytes) {
    LlvmReader reader = new LlvmReader(bytes.latin1());
    LlvmLexer.tokens(reader.text).forEach(reader::add);
    reader.closeAll();
    List<Node> statements = reader.statements(reader.open.pop(), reader::topLevel);
    return new Node("module", true, 0, bytes.length(), statements);
  }

  private void add(Node token) {
    String word = word(token);
    if (word.equals("define") || word.equals("declare")) {
      closeAll();
      awaitsParameters = true;
      awaitsBody = word.equals("define");
    }
    if (!token.isNamed() && "([{<".contains(token.kind())) {
      open.push(new ArrayList<>());
    }
    List<Node> row = open.element();
    row.add(token);
    if (open.size() > 1
        && !token.isNamed()
        && ")]}>".indexOf(token.kind()) == "([{<".indexOf(row.get(0).kind())) {
      close();
    }
  }

  private void closeAll() {
    while (open.size() > 1) {
      Node unclosed = Node.over("unclosed", open.pop());
      open.element().add(unclosed);
    }
  }

  private void close() {
    List<Node> row = open.pop();
    List<Node> inner = row.subList(1, row.size() - 1);
    String kind = kind(row.get(0).kind(), inner);
    List<Node> children = new ArrayList<>(row.subList(0, 1));
    children.addAll(
        switch (kind) {
          case "body" -> blocks(statements(inner, this::instruction));
          case "cases" -> cases(LlvmOperands.fold(text, inner, false));
          case "incoming" -> incoming(inner);
          default -> items(inner);
        });
    children.add(row.get(row.size() - 1));
    open.element().add(Node.over(kind, children));
  }

  private String kind(String bracket, List<Node> inner) {
    List<Node> before = open.element();
    boolean top = open.size() == 1 && !before.isEmpty();
    if (top && awaitsParameters && bracket.equals("(") && is(before, before.size() - 1, "global")) {
      awaitsParameters = false;
      return "parameters";
    }
    if (top && awaitsBody && !awaitsParameters && bracket.equals("{")) {
      awaitsBody = false;
      return "body";
    }
    return switch (bracket) {
      case "(" -> "parens";
      case "{" -> "braces";
      case "<" -> "angles";
      default -> squareKind(inner);
    };
  }

  private String squareKind(List<Node> inner) {
    int size = inner.size();
    if (size > 2 && word(inner.get(1)).equals("x")) {
      return "array";
    }
    if (size > 2 && is(inner, size - 2, ",") && is(inner, size - 1, "type_name")) {
      return "incoming";
    }
    return size > 4 && word(inner.get(3)).equals("label") && !word(inner.get(0)).equals("label")
        ? "cases"
        : "brackets";
  }

  private List<Node> incoming(List<Node> inner) {
    int last = inner.size() - 1;
    List<Node> parts = LlvmOperands.fold(text, inner.subList(0, last), true);
    parts.add(LlvmOperands.renamed(inner.get(last), "target", ""));
    return parts;
  }

  private List<Node> items(List<Node> inner) {
    List<Node> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= inner.size(); i++) {
      if (i == inner.size() || is(inner, i, ",")) {
        if (start < i) {
          items.add(Node.over("item", LlvmOperands.fold(text, inner.subList(start, i), false)));
        }
        items.addAll(inner.subList(i, Math.min(i + 1, inner.size())));
        start = i + 1;
      }
    }
    return items;
  }

  private static List<Node> cases(List<Node> row) {
    List<Node> cases = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < row.size(); i++) {
      if (is(row, i, "target") || i == row.size() - 1) {
        cases.add(Node.over("case", row.subList(start, i + 1)));
        start = i + 1;
      }
    }
    return cases;
  }

  /** Comments and labels stand between the statements. */
  private List<Node> statements(List<Node> row, Function<List<Node>, Node> statement) {
    List<Node> statements = new ArrayList<>();
    for (int start = 0; start < row.size(); ) {
      int end = start + 1;
      if (is(row, start, "comment") || is(row, start, "label")) {
        statements.add(row.get(start));
      } else {
        for (int i = end; i < row.size() && !startsStatement(row, i); i++) {
          end = is(row, i, "comment") ? end : i + 1;
        }
        statements.add(statement.apply(row.subList(start, end)));
      }
      start = end;
    }
    return statements;
  }

  private boolean startsStatement(List<Node> row, int i) {
    Node node = row.get(i);
    if (is(row, i, "label")
        || STARTS.contains(word(node))
        || (is(row, i + 1, "=") && (is(row, i, "type_name") || is(row, i, "global")))) {
      return true;
    }
    return node.isLeaf()
        && node.isNamed()
        && !is(row, i, "comment")
        && !is(row, i - 1, ",")
        && !is(row, i - 1, "=")
        && !CONTINUATIONS.contains(word(node))
        && text.substring(row.get(i - 1).end(), node.start()).indexOf('\n') >= 0;
  }

  private Node topLevel(List<Node> row) {
    String word = word(row.get(0));
    if (word.equals("define") || word.equals("declare")) {
      List<Node> parts = LlvmOperands.fold(text, row, false);
      for (int i = 1; i < parts.size(); i++) {
        if (is(parts, i, "parameters")) {
          parts.get(i - 1).field = "name";
        }
      }
      return Node.over(word, parts);
    }
    int name = word.equals("attributes") ? 1 : 0;
    if (!is(row, name + 1, "=") || is(row, name, "word")) {
      return Node.over("directive", row);
    }
    List<Node> parts = new ArrayList<>(row.subList(0, name + 2));
    parts.get(name).field = "name";
    List<Node> rest = row.subList(name + 2, row.size());
    parts.addAll(name == 0 ? LlvmOperands.fold(text, rest, false) : rest);
    return Node.over("definition", parts);
  }

  private Node instruction(List<Node> row) {
    int first = is(row, 0, "type_name") && is(row, 1, "=") ? 2 : 0;
    List<Node> parts = new ArrayList<>(row.subList(0, first));
    if (first > 0) {
      parts.set(0, LlvmOperands.renamed(row.get(0), "local", "name"));
    }
    parts.addAll(LlvmOperands.fold(text, row.subList(first, row.size()), false));
    boolean ends = first < row.size() && TERMINATORS.contains(word(row.get(first)));
    return Node.over(ends ? "terminator" : "instruction", parts);
  }

  private static List<Node> blocks(List<Node> statements) {
    List<Node> blocks = new ArrayList<>();
    for (int start = 0; start < statements.size(); ) {
      int end = start + 1;
      if (is(statements, start, "comment")) {
        blocks.add(statements.get(start));
      } else {
        while (end < statements.size()
            && !is(statements, end, "label")
            && !is(statements, end - 1, "terminator")) {
          end++;
        }
        blocks.add(Node.over("block", statements.subList(start, end)));
      }
      start = end;
    }
    return blocks;
  }

  private static boolean is(List<Node> row, int index, String kind) {
    return index < row.size() && row.get(index).kind().equals(kind);
  }

  private String word(Node node) {
    return node.kind().equals("word") ? text.substring(node.start(), node.end()) : "";
  }
}
