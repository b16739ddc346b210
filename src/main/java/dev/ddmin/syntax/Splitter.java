package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Groups what lies between two brackets into statements, indented lines and comma-separated items.
 */
final class Splitter {
  static final String STATEMENT = ":statement";
  static final String LINE = ":line";
  static final String ITEM = ":item";

  private static final Set<String> CONTINUATIONS = Set.of("else", "catch", "finally");

  /** A line, and the more deeply indented ones below it. */
  private record Block(int indent, List<Node> parts) {}

  private final Bytes text;

  private final boolean byLines;

  Splitter(Bytes text, Language language) {
    this.text = text;
    this.byLines = language.layout().filter(Layout::isByLines).isPresent();
  }

  /** The node as a delimiter, which no list may lose. */
  static Node fixed(Node node) {
    return new Node(node.kind(), false, node.start(), node.end(), node.children());
  }

  /** Outside all brackets a line holds commas, as in CSV. Inside, an item may span lines. */
  List<Node> split(List<Node> nodes, boolean outermost) {
    List<Node> statements = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < nodes.size() && !byLines; i++) {
      if (endsStatement(nodes, from, i) || (from > 0 && i == nodes.size() - 1)) {
        statements.add(Node.over(STATEMENT, nodes.subList(from, i + 1)));
        from = i + 1;
      }
    }
    // A log may hold the odd semicolon, but code has one every few lines.
    if (!statements.isEmpty() && (!outermost || lineCount(nodes) < 20L * statements.size())) {
      return statements;
    }
    return (!outermost && endsLineWithComma(nodes)) || lineCount(nodes) < 2
        ? items(nodes)
        : lines(nodes);
  }

  private boolean endsLineWithComma(List<Node> nodes) {
    return IntStream.range(1, nodes.size())
        .anyMatch(
            i -> nodes.get(i - 1).kind().equals(",") && breaksLine(nodes.get(i - 1), nodes.get(i)));
  }

  /** The brackets and the name of a tag stay; each attribute is one element. */
  List<Node> tag(List<Node> parts, int nameEnd) {
    List<Node> children = new ArrayList<>();
    int last = parts.size() - 1;
    int from = 0;
    for (int i = 0; i <= last; i++) {
      Node part = parts.get(i);
      if (part.end() <= nameEnd || i == last || (i == last - 1 && part.kind().equals("/"))) {
        children.addAll(group(":attribute", parts.subList(from, i)));
        children.add(fixed(part));
        from = i + 1;
      } else if (i > from && part.start() > parts.get(i - 1).end()) {
        children.addAll(group(":attribute", parts.subList(from, i)));
        from = i;
      }
    }
    return children;
  }

  boolean breaksLine(Node left, Node right) {
    for (int at = left.end(); at < right.start(); at++) {
      if (text.at(at) == '\n' || text.at(at) == '\r') {
        return true;
      }
    }
    return false;
  }

  private boolean endsStatement(List<Node> nodes, int from, int i) {
    Node node = nodes.get(i);
    if (i + 1 == nodes.size()) {
      return node.kind().equals(";");
    }
    Node next = nodes.get(i + 1);
    if (next.length() < 8 && CONTINUATIONS.contains(text.latin1(next.start(), next.end()))) {
      return false;
    }
    String first = nodes.get(from).kind();
    if (first.equals("#") || (from == i && first.equals(":comment"))) {
      return breaksLine(node, next)
          && text.at(node.end() - 1) != '\\'
          && hasSemicolonSoon(nodes, i);
    }
    // In "struct {...} name;" the braces do not end the statement.
    boolean declarator = i + 2 < nodes.size() && nodes.get(i + 2).kind().equals(";");
    return node.kind().equals(";")
        || (node.kind().equals(":{}")
            && breaksLine(node, next)
            && !declarator
            && opensStatement(next)
            && !isConstraint(nodes, i));
  }

  private static boolean opensStatement(Node node) {
    return Set.of(BracketParser.WORD, ":comment", ":[]", "#", "~", "@").contains(node.kind());
  }

  /** The braces of {@code requires (T a) { a + a; }} belong to what follows them. */
  private boolean isConstraint(List<Node> nodes, int i) {
    return nodes.subList(Math.max(0, i - 2), i).stream()
        .anyMatch(
            node -> node.length() == 8 && text.latin1(node.start(), node.end()).equals("requires"));
  }

  private static boolean hasSemicolonSoon(List<Node> nodes, int i) {
    return nodes.subList(Math.max(0, i - 100), Math.min(nodes.size(), i + 100)).stream()
        .anyMatch(node -> node.kind().equals(";") || node.kind().equals(":{}"));
  }

  private int lineCount(List<Node> nodes) {
    int count = 1;
    for (int i = 1; i < nodes.size(); i++) {
      count += breaksLine(nodes.get(i - 1), nodes.get(i)) ? 1 : 0;
    }
    return count;
  }

  private List<Node> lines(List<Node> nodes) {
    Deque<Block> open = new ArrayDeque<>(List.of(new Block(-1, new ArrayList<>())));
    int from = 0;
    for (int i = 1; i <= nodes.size(); i++) {
      if (i == nodes.size() || breaksLine(nodes.get(i - 1), nodes.get(i))) {
        int indent = indent(nodes.get(from));
        closeBlocks(open, indent);
        open.push(new Block(indent, new ArrayList<>(items(nodes.subList(from, i)))));
        from = i;
      }
    }
    closeBlocks(open, 0);
    return open.pop().parts;
  }

  private static void closeBlocks(Deque<Block> open, int indent) {
    while (open.element().indent >= indent) {
      Node line = Node.over(LINE, open.pop().parts);
      open.element().parts.add(line);
    }
  }

  private int indent(Node node) {
    int at = node.start();
    while (at > 0 && (text.at(at - 1) == ' ' || text.at(at - 1) == '\t')) {
      at--;
    }
    return node.start() - at;
  }

  private static List<Node> items(List<Node> nodes) {
    List<Node> items = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < nodes.size(); i++) {
      if (nodes.get(i).kind().equals(",")) {
        items.addAll(group(ITEM, nodes.subList(from, i)));
        items.add(nodes.get(i));
        from = i + 1;
      }
    }
    items.addAll(from == 0 ? nodes : group(ITEM, nodes.subList(from, nodes.size())));
    return items;
  }

  private static List<Node> group(String kind, List<Node> nodes) {
    return nodes.size() < 2 ? nodes : List.of(Node.over(kind, nodes));
  }
}
