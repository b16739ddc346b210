package dev.ddmin.syntax;

import static dev.ddmin.syntax.Category.COMMA;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.FIXED;
import static dev.ddmin.syntax.Category.GROUP;
import static dev.ddmin.syntax.Category.ITEM;
import static dev.ddmin.syntax.Category.PREFIX;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.UNPARSED;

import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Node.Role;
import dev.ddmin.syntax.Selectors.Match;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/** A text and its nodes. Nesting has no limit, so nothing here or elsewhere recurses over it. */
public final class Tree {
  private final Bytes text;
  private final Language language;
  private final OptionalInt errors;
  private final List<Node> nodes;

  Tree(Bytes text, Language language, Node root, OptionalInt errors) {
    this.text = text;
    this.language = language;
    this.errors = errors;
    List<Node> preorder = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(root));
    // What the selectors say of each pending node.
    Deque<Match> matches = new ArrayDeque<>(List.of(label(root, language.selectors())));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      Match match = matches.pop();
      node.first = preorder.size();
      preorder.add(node);
      for (int i = node.children().size() - 1; i >= 0; i--) {
        pending.push(node.children().get(i));
        matches.push(label(node.children().get(i), match));
      }
      adopt(node);
    }
    for (int i = preorder.size() - 1; i >= 0; i--) {
      Node node = preorder.get(i);
      node.last = Math.max(node.last, i);
      node.parent().last = Math.max(node.parent().last, node.last);
    }
    this.nodes = Collections.unmodifiableList(preorder);
  }

  public Bytes text() {
    return text;
  }

  /** A node's bytes, one char for each. */
  public String text(Node node) {
    return text.latin1(node.start(), node.end());
  }

  public Language language() {
    return language;
  }

  /** How many syntax errors the grammar found; empty if no grammar was used. */
  public OptionalInt errors() {
    return errors;
  }

  public Node root() {
    return nodes.get(0);
  }

  /** All nodes, each before its children. */
  public List<Node> nodes() {
    return nodes;
  }

  /** A node and all below it, each before its children. */
  public List<Node> subtree(Node node) {
    return nodes.subList(node.first, node.last + 1);
  }

  /** The nodes from one up to the last below a later one. */
  public List<Node> between(Node first, Node last) {
    return nodes.subList(first.first, last.last + 1);
  }

  private static Match label(Node node, Match parent) {
    Match match = parent.child(node.kind(), node.field);
    node.categories = match.categories;
    node.stubs = match.stubs;
    return match;
  }

  private static void adopt(Node node) {
    List<Node> children = node.children();
    boolean sequence = node.isRoot() || node.is(SEQUENCE);
    boolean enclosed = node.is(UNPARSED) || (node.isBracketed() && !node.is(GROUP));
    for (int i = 0; i < children.size(); i++) {
      Node child = children.get(i);
      child.parent = node;
      child.index = i;
      if (!child.isElement() && child.isNamed() && !child.is(FIXED) && !child.is(PREFIX)) {
        if ((sequence && !child.is(ITEM)) || BracketParser.isStatement(child.kind())) {
          child.role = Role.STATEMENT;
        } else if (enclosed || touchesComma(child) || child.is(COMMENT) || child.is(ITEM)) {
          child.role = Role.ITEM;
        }
      }
      child.element = child.isElement() ? child : node.element();
      child.statement = child.isStatement() ? child : node.statement();
    }
  }

  private static boolean touchesComma(Node node) {
    return node.hasSibling(-1, COMMA) || node.hasSibling(1, COMMA);
  }
}
