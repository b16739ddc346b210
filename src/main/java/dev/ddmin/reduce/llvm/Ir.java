package dev.ddmin.reduce.llvm;

import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Tree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What the nodes of LLVM IR say, each by itself. */
record Ir(Tree tree) {
  private static final Set<String> WITHOUT_RESULT =
      Set.of(
          "",
          "store",
          "fence",
          "ret",
          "br",
          "switch",
          "indirectbr",
          "resume",
          "unreachable",
          "catchret",
          "cleanupret");
  private static final Pattern INTEGER = Pattern.compile("i\\d+");
  private static final Pattern FLOAT = Pattern.compile("half|b?float|double");
  // An operand's type is at most so many attributes away.
  private static final int REACH = 16;

  static boolean is(Node node, String kind) {
    return node.kind().equals(kind);
  }

  static List<Node> children(Node node, String kind) {
    return node.children().stream().filter(child -> is(child, kind)).toList();
  }

  static Optional<Node> child(Node node, String kind) {
    for (Node child : node.children()) {
      if (is(child, kind)) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  static Node last(Node node) {
    return node.children().get(node.children().size() - 1);
  }

  static boolean isLocalName(Node leaf) {
    return is(leaf, "local") || is(leaf, "target") || is(leaf, "label");
  }

  static boolean isNumbered(String name) {
    return name.length() > 1
        && name.length() < 10
        && name.chars().skip(1).allMatch(c -> c >= '0' && c <= '9');
  }

  String text(Node node) {
    return tree.text(node);
  }

  /** As its uses spell it, also for a label. */
  String name(Node leaf) {
    return is(leaf, "label") ? "%" + tree.text().latin1(leaf.start(), leaf.end() - 1) : text(leaf);
  }

  /** How a name is spelled in this leaf's place. */
  static String spelled(Node leaf, String name) {
    return is(leaf, "label") ? name.substring(1) + ":" : name;
  }

  String opcode(Node instruction) {
    return child(instruction, "word").map(this::text).orElse("");
  }

  boolean isLandingPad(Node instruction) {
    return opcode(instruction).equals("landingpad");
  }

  boolean hasWord(Node statement, String word) {
    return children(statement, "word").stream().anyMatch(found -> text(found).equals(word));
  }

  /** Whether it takes a number when it has no name. */
  boolean hasResult(Node instruction) {
    String opcode = opcode(instruction);
    if (!opcode.startsWith("call") && !opcode.equals("invoke")) {
      return !WITHOUT_RESULT.contains(opcode);
    }
    return child(instruction, "type")
        .filter(type -> text(type.children().get(0)).equals("void") && type.children().size() < 3)
        .isEmpty();
  }

  /** The type of an operand or parameter; empty if it is not written. */
  String type(Node value) {
    if (is(value.parent(), "incoming")) {
      return child(value.statement(), "type").map(this::text).orElse("");
    }
    if (isCallee(value)) {
      return "ptr";
    }
    for (int i = 1; i <= REACH; i++) {
      Optional<Node> type = value.sibling(-i).filter(node -> is(node, "type"));
      if (type.isPresent()) {
        return text(type.get());
      }
    }
    return "";
  }

  static boolean isCallee(Node value) {
    return value.sibling(1).filter(next -> is(next, "parens")).isPresent();
  }

  static boolean isInteger(String type) {
    return INTEGER.matcher(type).matches();
  }

  /** The shortest constant of a type. */
  static String constant(String type) {
    if (isInteger(type)) {
      return "0";
    }
    if (type.endsWith("*") || type.startsWith("ptr")) {
      return "null";
    }
    return FLOAT.matcher(type).matches() ? "0." : type.equals("token") ? "none" : "undef";
  }

  /** The functions, with and without a body. */
  List<Function> functions() {
    return tree.root().children().stream()
        .filter(node -> is(node, "define") || is(node, "declare"))
        .flatMap(node -> Function.of(this, node).stream())
        .toList();
  }

  /** The leaves of a kind, by their text, in the order of the module. */
  Map<String, List<Node>> occurrences(String kind) {
    Map<String, List<Node>> found = new LinkedHashMap<>();
    for (Node node : tree.nodes()) {
      if (is(node, kind)) {
        found.computeIfAbsent(text(node), text -> new ArrayList<>()).add(node);
      }
    }
    return found;
  }
}
