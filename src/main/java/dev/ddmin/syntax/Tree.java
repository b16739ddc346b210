package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Node.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A text and its nodes. Nesting has no limit, so nothing here or elsewhere recurses over it. */
public final class Tree {
  private static final Pattern PARENTHESES = Pattern.compile("parenthesized|condition");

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
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      node.first = preorder.size();
      preorder.add(node);
      adopt(node);
      for (int i = node.children().size() - 1; i >= 0; i--) {
        pending.push(node.children().get(i));
      }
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

  private void adopt(Node node) {
    if (node.isLeaf()) {
      return;
    }
    List<Node> children = node.children();
    boolean commas = children.stream().anyMatch(Tree::isComma);
    boolean sequence = node.isRoot() || language.isSequence(node.kind());
    boolean enclosed =
        BracketParser.isList(node.kind())
            || (node.isBracketed() && !PARENTHESES.matcher(node.kind()).lookingAt());
    for (int i = 0; i < children.size(); i++) {
      Node child = children.get(i);
      child.parent = node;
      child.index = i;
      if (!child.isElement() && child.isNamed() && !language.isFixed(child.kind())) {
        if (sequence && (child.field.isEmpty() || child.field.equals("body"))) {
          child.role = Role.STATEMENT;
        } else if (BracketParser.isStatement(child.kind())) {
          child.role = Role.STATEMENT;
        } else if (enclosed
            || (commas && touchesComma(child))
            || child.kind().contains("comment")) {
          child.role = Role.ITEM;
        }
      }
      child.element = child.isElement() ? child : node.element();
      child.statement = child.isStatement() ? child : node.statement();
    }
  }

  private static boolean touchesComma(Node node) {
    return node.sibling(-1).filter(Tree::isComma).isPresent()
        || node.sibling(1).filter(Tree::isComma).isPresent();
  }

  private static boolean isComma(Node node) {
    return node.kind().equals(",");
  }
}
