package dev.ddmin.syntax;

import dev.ddmin.input.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A range of bytes and its parts. It never changes once its {@link Tree} is built. */
public final class Node {
  private final String kind;
  private final boolean named;
  private final int start;
  private final int end;
  private final List<Node> children;

  // Its place, set by whoever builds the tree.
  String field = "";
  @Nullable Node parent;
  int index;
  int first;
  int last;
  Role role = Role.PART;
  Set<Category> categories = Set.of();
  List<String> stubs = List.of();
  @Nullable Node element;
  @Nullable Node statement;
  private @Nullable List<Node> elements;

  /** What a node is to its parent. */
  enum Role {
    PART,
    /** One of a comma-separated list. */
    ITEM,
    /** One of a sequence, such as a block's statements or a class's members. */
    STATEMENT
  }

  Node(String kind, boolean named, int start, int end, List<Node> children) {
    this.kind = kind;
    this.named = named;
    this.start = start;
    this.end = end;
    this.children = List.copyOf(children);
  }

  static Node over(String kind, List<Node> children) {
    return new Node(
        kind, true, children.get(0).start, children.get(children.size() - 1).end, children);
  }

  /** The grammar's name for it. For a keyword or punctuation that is the text itself. */
  public String kind() {
    return kind;
  }

  /** Whether it fills the same place in its parent as the other does in its own. */
  public boolean hasFieldOf(Node other) {
    return !field.isEmpty() && field.equals(other.field);
  }

  public boolean isLike(Node other) {
    return kind.equals(other.kind);
  }

  /** Whether the language's table says so. */
  public boolean is(Category category) {
    return categories.contains(category);
  }

  /** The smallest texts that can stand in for it, the likeliest first. */
  public List<String> stubs() {
    return stubs;
  }

  /** False for keywords and punctuation. */
  public boolean isNamed() {
    return named;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public Span span() {
    return new Span(start, end);
  }

  public int length() {
    return end - start;
  }

  public List<Node> children() {
    return children;
  }

  public boolean isLeaf() {
    return children.isEmpty();
  }

  public boolean isRoot() {
    return parent == null;
  }

  /** The root is its own parent. */
  public Node parent() {
    return parent == null ? this : parent;
  }

  /** From the parent up to the root. */
  public Stream<Node> ancestors() {
    return Stream.iterate(this, node -> !node.isRoot(), Node::parent).map(Node::parent);
  }

  /** The sibling this many places to the right, or to the left if negative. */
  public Optional<Node> sibling(int distance) {
    int at = index + distance;
    return parent == null || at < 0 || at >= parent.children.size()
        ? Optional.empty()
        : Optional.of(parent.children.get(at));
  }

  /** Whether the sibling at this distance is of the category. */
  public boolean hasSibling(int distance, Category category) {
    return sibling(distance).filter(node -> node.is(category)).isPresent();
  }

  public Optional<Node> child(Category category) {
    for (Node child : children) {
      if (child.is(category)) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  /** Whether the other is this node or lies below it. */
  public boolean contains(Node other) {
    return first <= other.first && other.first <= last;
  }

  /** Whether its parent is a list, which may do without it. */
  public boolean isElement() {
    return role != Role.PART;
  }

  public boolean isStatement() {
    return role == Role.STATEMENT;
  }

  /** The children that are elements. */
  public List<Node> elements() {
    if (children.isEmpty()) {
      return children;
    }
    if (elements == null) {
      elements = children.stream().filter(Node::isElement).toList();
    }
    return elements;
  }

  /** The nearest element at or above this node, else the root. */
  public Node element() {
    return element == null ? this : element;
  }

  /** The nearest statement at or above this node, else the root. */
  public Node statement() {
    return statement == null ? this : statement;
  }

  /** The element in the same place of a parallel list: 2 for b in {@code a, b = 1, 2}. */
  public Optional<Node> partner() {
    Node list = parent();
    if (!isElement() || !list.is(Category.PARALLEL)) {
      return Optional.empty();
    }
    return list.parent().children.stream()
        .filter(other -> !other.equals(list) && other.is(Category.PARALLEL))
        .filter(other -> other.children.size() == list.children.size())
        .findFirst()
        .map(other -> other.children.get(index));
  }

  /** This node without the nodes that only wrap another. */
  public Node core() {
    Node node = this;
    while (node.children.size() == 1 && node.children.get(0).named) {
      node = node.children.get(0);
    }
    return node;
  }

  /** Whether it starts and ends with a pair of brackets of its own. */
  public boolean isBracketed() {
    if (children.size() < 2) {
      return false;
    }
    String open = children.get(0).kind;
    String close = children.get(children.size() - 1).kind;
    int pair = open.length() == 1 ? "([{<".indexOf(open) : -1;
    return pair >= 0 && close.length() == 1 && close.charAt(0) == ")]}>".charAt(pair);
  }

  @Override
  public String toString() {
    return kind + "[" + start + "," + end + ")";
  }
}
