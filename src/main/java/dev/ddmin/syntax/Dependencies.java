package dev.ddmin.syntax;

import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Names.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What must stay because something else that stays names it. */
public final class Dependencies {
  private final Tree tree;
  private final Names names;
  private final List<Declaration> declarations;

  public Dependencies(Tree tree, Names names) {
    this.tree = tree;
    this.names = names;
    this.declarations = names.declarations();
  }

  /**
   * For some disjoint nodes in the order of the text: adds to a set of them all that the set, or
   * the text outside them, names.
   */
  public UnaryOperator<BitSet> closure(List<Node> parts) {
    Map<Symbol, List<Integer>> holders = new HashMap<>();
    for (int i = 0; i < parts.size(); i++) {
      Node part = parts.get(i);
      for (Declaration declaration : declaredIn(part.start(), part.end())) {
        if (isExported(declaration, part)) {
          for (Symbol symbol : names.symbols(declaration)) {
            holders.computeIfAbsent(symbol, s -> new ArrayList<>()).add(i);
          }
        }
      }
    }
    int outside = parts.size();
    Map<Integer, Set<Symbol>> named = new HashMap<>();
    for (Symbol symbol : holders.keySet()) {
      for (Node use : symbol.uses) {
        int i = firstAtOrAfter(parts, Node::end, use.end());
        int user = i < outside && parts.get(i).contains(use) ? i : outside;
        named.computeIfAbsent(user, u -> new HashSet<>()).add(symbol);
      }
    }
    return kept -> {
      BitSet closed = (BitSet) kept.clone();
      Set<Symbol> seen = new HashSet<>();
      Deque<Integer> pending = new ArrayDeque<>(named.keySet());
      pending.removeIf(user -> user != outside && !kept.get(user));
      while (!pending.isEmpty()) {
        for (Symbol symbol : named.getOrDefault(pending.pop(), Set.of())) {
          for (int holder :
              seen.add(symbol) ? holders.getOrDefault(symbol, List.of()) : List.<Integer>of()) {
            if (!closed.get(holder)) {
              closed.set(holder);
              pending.push(holder);
            }
          }
        }
      }
      return closed;
    };
  }

  /** The outermost definitions that neither a needed node nor any other code leads to. */
  public List<Node> garbage(Predicate<Node> needed) {
    Set<Node> wanted = new HashSet<>();
    Set<Node> waiting = new HashSet<>();
    Set<Symbol> seen = new HashSet<>();
    Deque<Node> alive = new ArrayDeque<>(List.of(tree.root()));
    while (!alive.isEmpty()) {
      Node node = alive.pop();
      for (Node child : node.children()) {
        if (isCollectable(child) && !wanted.contains(child) && !needed.test(child)) {
          waiting.add(child);
        } else {
          alive.push(child);
        }
      }
      Symbol symbol = names.meanings().get(node);
      if (symbol != null && seen.add(symbol)) {
        for (Declaration declaration : symbol.declarations) {
          // An enumerator brings its enum with it.
          Node statement = declaration.node().statement();
          for (Node holder : List.of(declaration.node(), statement)) {
            if (isExported(declaration, holder) && wanted.add(holder) && waiting.remove(holder)) {
              alive.push(holder);
            }
          }
        }
      }
    }
    return tree.nodes().stream().filter(waiting::contains).toList();
  }

  /** The uses that an edit leaves while it removes every declaration of their name. */
  public Stream<Node> dangling(Edit edit) {
    Predicate<Node> removed = removedBy(edit);
    return edit.replacements().stream()
        .flatMap(r -> declaredIn(r.start(), r.end()).stream().filter(d -> !mentions(r, d.name())))
        .flatMap(declaration -> names.symbols(declaration).stream())
        .distinct()
        .filter(symbol -> symbol.declarations.stream().map(Declaration::name).allMatch(removed))
        .flatMap(symbol -> symbol.uses.stream().filter(removed.negate()));
  }

  /** The declarations that an edit leaves while it removes the last use of their name. */
  public Stream<Declaration> orphaned(Edit edit) {
    Predicate<Node> removed = removedBy(edit);
    return edit.replacements().stream()
        .flatMap(r -> between(names.words(), Node::start, r.start(), r.end()).stream())
        .filter(word -> edit.replacements().stream().noneMatch(r -> mentions(r, word)))
        .flatMap(word -> Stream.ofNullable(names.meanings().get(word)))
        .distinct()
        .filter(symbol -> symbol.uses.stream().allMatch(removed))
        .flatMap(symbol -> symbol.declarations.stream())
        .filter(declaration -> !removed.test(declaration.name()));
  }

  private boolean mentions(Edit.Replacement replacement, Node word) {
    return replacement.text().length() >= word.length()
        && replacement.text().latin1(0, replacement.text().length()).contains(tree.text(word));
  }

  private static Predicate<Node> removedBy(Edit edit) {
    return node -> {
      int i = firstAtOrAfter(edit.replacements(), Edit.Replacement::end, node.end());
      return i < edit.replacements().size() && edit.replacements().get(i).start() <= node.start();
    };
  }

  // A parameter or a column cannot go alone: its arguments or values must go with it.
  private boolean isCollectable(Node node) {
    return names.isDefinition(node) && !node.parent().kind().matches(".*(param|column).*");
  }

  /** A use of a member holds that member, but not its class: the class has a name of its own. */
  private boolean isExported(Declaration declaration, Node part) {
    Node inner = declaration.node();
    while (!inner.contains(part)) {
      if (!declaration.defines()) {
        return false;
      }
      inner = inner.parent().element();
      if (names.isDefinition(inner) && !names.isOpen(inner)) {
        return false;
      }
    }
    return true;
  }

  private List<Declaration> declaredIn(int start, int end) {
    return between(declarations, declaration -> declaration.name().start(), start, end);
  }

  private static <T> List<T> between(
      List<T> sorted, ToIntFunction<T> position, int start, int end) {
    return sorted.subList(
        firstAtOrAfter(sorted, position, start), firstAtOrAfter(sorted, position, end));
  }

  private static <T> int firstAtOrAfter(List<T> sorted, ToIntFunction<T> position, int offset) {
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (position.applyAsInt(sorted.get(middle)) < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
