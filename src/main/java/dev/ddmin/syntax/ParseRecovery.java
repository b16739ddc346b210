package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Puts the bracket tree where a grammar has nothing to say: in errors, where its recovery paired
 * the wrong braces, and in leaves such as a macro's body. What did parse inside an error is kept.
 */
final class ParseRecovery {
  // How often what parsed inside an error may hold an error again, and still be kept.
  private static final int DEEPEST = 4;

  private final Bytes text;
  private final Language language;
  private final Selectors.Match selectors;
  private final Set<Node> broken = new HashSet<>();

  private ParseRecovery(Bytes text, Language language) {
    this.text = text;
    this.language = language;
    this.selectors = language.selectors();
  }

  static Node recover(Grammar.Parse parse, Bytes text, Language language) {
    ParseRecovery recovery = new ParseRecovery(text, language);
    // Where lines make the structure, brackets are a poor guide to what lies around an error.
    if (parse.errors() > 0 && language.layout().filter(Layout::isByLines).isEmpty()) {
      recovery.findBroken(parse.root());
    }
    return recovery.recover(parse.root(), 0);
  }

  private Node recover(Node top, int depth) {
    return replace(top, this::needsBrackets, node -> byBrackets(node, depth));
  }

  private boolean is(Category category, Node node) {
    return selectors.child(node.kind(), node.field).categories.contains(category);
  }

  private boolean needsBrackets(Node node) {
    return broken.contains(node) || isError(node) || is(Category.OPAQUE, node);
  }

  /** A node is broken if it is an error, or if deleting a child would leave a bracket unpaired. */
  private void findBroken(Node root) {
    Map<Node, Integer> surplus = new HashMap<>();
    List<Node> nodes = topDown(root);
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      int open = node.kind().contains("{") ? 1 : node.kind().contains("}") ? -1 : 0;
      for (Node child : node.children()) {
        int inChild = surplus.getOrDefault(child, 0);
        open += inChild;
        if (inChild != 0 && !child.isLeaf()) {
          broken.add(node);
        }
      }
      if (open != 0) {
        surplus.put(node, open);
      }
      // An error among statements puts the bounds of its neighbours in doubt.
      boolean sequence = node.equals(root) || is(Category.SEQUENCE, node);
      if (isError(node)
          || (sequence && node.children().stream().anyMatch(ParseRecovery::isError))) {
        broken.add(node);
      }
    }
  }

  private Node byBrackets(Node node, int depth) {
    Map<Span, Node> sound = new HashMap<>();
    List<Node> nodes = depth < DEEPEST && !is(Category.OPAQUE, node) ? topDown(node) : List.of();
    for (int i = nodes.size() - 1; i > 0; i--) {
      Node inner = nodes.get(i);
      if (!inner.isLeaf() && !needsBrackets(inner)) {
        sound.put(inner.span(), inner);
      }
    }
    Node brackets = BracketParser.parse(text, node.start(), node.end(), language);
    boolean oneGroup = brackets.children().size() == 1 && brackets.children().get(0).isBracketed();
    return replace(
        oneGroup && node.isBracketed() ? brackets.children().get(0) : brackets,
        part -> soundVersion(part, sound).isPresent(),
        part -> asStatement(recover(soundVersion(part, sound).orElseThrow(), depth + 1)));
  }

  private static Node asStatement(Node node) {
    node.role = Node.Role.STATEMENT;
    return node;
  }

  /** The grammar's node for a statement. Some grammars leave the last semicolon outside it. */
  private static Optional<Node> soundVersion(Node part, Map<Span, Node> sound) {
    if (!BracketParser.isStatement(part.kind())) {
      return Optional.empty();
    }
    Node last = part.children().get(part.children().size() - 1);
    Node found = sound.get(part.span());
    if (found == null && last.kind().equals(";")) {
      Node bare = sound.get(new Span(part.start(), last.start()));
      if (bare != null) {
        List<Node> children = new ArrayList<>(bare.children());
        children.add(Splitter.fixed(last));
        found = Node.over(bare.kind(), children);
      }
    }
    return Optional.ofNullable(found);
  }

  private static boolean isError(Node node) {
    return node.kind().equals(Grammar.ERROR);
  }

  /** A copy of the tree with its topmost chosen nodes replaced. */
  private static Node replace(Node root, Predicate<Node> chosen, UnaryOperator<Node> by) {
    List<Node> order = new ArrayList<>();
    Map<Node, Node> replaced = new HashMap<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (chosen.test(node)) {
        replaced.put(node, inPlaceOf(node, by.apply(node)));
      } else if (!node.isLeaf()) {
        order.add(node);
        node.children().forEach(pending::push);
      }
    }
    for (int i = order.size() - 1; i >= 0 && !replaced.isEmpty(); i--) {
      Node node = order.get(i);
      if (node.children().stream().anyMatch(replaced::containsKey)) {
        List<Node> children =
            node.children().stream().map(c -> replaced.getOrDefault(c, c)).toList();
        replaced.put(
            node,
            inPlaceOf(
                node, new Node(node.kind(), node.isNamed(), node.start(), node.end(), children)));
      }
    }
    return replaced.getOrDefault(root, root);
  }

  private static Node inPlaceOf(Node old, Node node) {
    node.field = old.field;
    return node;
  }

  private static List<Node> topDown(Node root) {
    List<Node> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).children());
    }
    return nodes;
  }
}
