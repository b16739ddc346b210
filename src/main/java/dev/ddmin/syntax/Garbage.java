package dev.ddmin.syntax;

import static dev.ddmin.syntax.Category.COLUMNS;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.OWNER;

import dev.ddmin.syntax.Names.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the definitions, members too, that no code leads to by name. */
public final class Garbage {
  /**
   * Definitions that name each other, and so go together.
   *
   * @param uses for each of their names, the words in all garbage that mean it
   */
  public record Group(List<Node> nodes, List<List<Node>> uses) {}

  private final Tree tree;
  private final Names names;
  private final Predicate<Node> holdsNeeded;
  // Both by the numbers of the nodes.
  private final BitSet wanted = new BitSet();
  private final BitSet waiting = new BitSet();
  private final Set<Symbol> seen = new HashSet<>();
  private final Map<Symbol, List<Node>> belongings = new HashMap<>();
  private final Map<Node, Symbol> owners = new HashMap<>();
  private final Deque<Node> alive = new ArrayDeque<>();

  private Garbage(Tree tree, Names names, Predicate<Node> holdsNeeded) {
    this.tree = tree;
    this.names = names;
    this.holdsNeeded = holdsNeeded;
  }

  /** The outermost garbage. Each group comes before those that it names, else from the back. */
  public static List<Group> of(Tree tree, Names names, Predicate<Node> holdsNeeded) {
    Garbage garbage = new Garbage(tree, names, holdsNeeded);
    garbage.mark();
    return garbage.groups(garbage.waiting.stream().mapToObj(tree.nodes()::get).toList());
  }

  private void mark() {
    for (Node word : names.words()) {
      if (word.is(OWNER)) {
        names.symbol(word).ifPresent(owner -> owners.put(word.statement(), owner));
      }
    }
    alive.push(tree.root());
    while (!alive.isEmpty()) {
      Node node = alive.pop();
      for (Node child : node.children()) {
        if (isCollectable(child) && !holdsNeeded.test(child) && !isReached(child)) {
          waiting.set(child.first);
        } else {
          alive.push(child);
        }
      }
      if (node.isLeaf()) {
        names.symbol(node).filter(seen::add).ifPresent(this::see);
      }
    }
  }

  private void see(Symbol symbol) {
    for (Declaration declaration : symbol.declarations) {
      for (Node holder : holders(declaration)) {
        wanted.set(holder.first);
        wake(holder);
      }
    }
    List.copyOf(belongings.getOrDefault(symbol, List.of())).forEach(this::wake);
  }

  private void wake(Node node) {
    if (waiting.get(node.first) && isReached(node)) {
      waiting.clear(node.first);
      alive.push(node);
    }
  }

  /** A method outside its class lives only as long as the class does. */
  private boolean isReached(Node node) {
    Symbol owner = owners.get(node);
    if (owner != null && !seen.contains(owner)) {
      belongings.computeIfAbsent(owner, o -> new ArrayList<>()).add(node);
      return false;
    }
    return wanted.get(node.first) || (owner != null && names.definedBy(node).isEmpty());
  }

  /** A use of a member holds that member, but not its class: the class has a name of its own. */
  private List<Node> holders(Declaration declaration) {
    if (!declaration.defines() || declaration.isParameter()) {
      return List.of();
    }
    List<Node> holders = new ArrayList<>(List.of(declaration.node()));
    for (Node node = declaration.node(); !node.isRoot(); holders.add(node)) {
      boolean item = !node.isStatement() && !node.parent().is(MEMBERS);
      node = node.parent().element();
      if (!item && !names.isOpen(node)) {
        break;
      }
    }
    return holders;
  }

  // A parameter or a column cannot go alone: its arguments or values must go with it.
  private boolean isCollectable(Node node) {
    if (!node.isElement()) {
      return false;
    }
    List<Declaration> defined = names.definedBy(node);
    if (defined.isEmpty()) {
      return owners.containsKey(node)
          || (node.isStatement() && node.parent().is(NOCODE) && !node.parent().is(MEMBERS));
    }
    Declaration first = defined.get(0);
    return !first.isParameter()
        && !node.parent().is(COLUMNS)
        && !tree.language().isImplicit(tree.text(first.name()))
        && !(node.parent().is(MEMBERS) && isComplete(node.parent()));
  }

  private boolean isComplete(Node members) {
    return tree.language()
        .isComplete(tree.text().latin1(members.parent().start(), members.start()));
  }

  private List<Group> groups(List<Node> dead) {
    Map<Object, List<Object>> edges = new HashMap<>();
    Map<Node, List<Symbol>> held = new HashMap<>();
    for (Declaration declaration : names.declarations()) {
      for (Node holder : holders(declaration)) {
        if (waiting.get(holder.first)) {
          Symbol owner = owners.get(holder);
          for (Symbol symbol :
              wanted.get(holder.first) && owner != null
                  ? List.of(owner)
                  : names.symbols(declaration).stream().filter(s -> !s.uses.isEmpty()).toList()) {
            edges.computeIfAbsent(symbol, s -> new ArrayList<>()).add(holder);
            held.computeIfAbsent(holder, h -> new ArrayList<>()).add(symbol);
          }
        }
      }
    }
    Map<Symbol, List<Node>> uses = new HashMap<>();
    for (Node node : dead) {
      for (Node word : tree.subtree(node)) {
        Symbol symbol = word.isLeaf() ? names.symbol(word).orElse(null) : null;
        if (symbol != null && edges.containsKey(symbol)) {
          edges.computeIfAbsent(node, n -> new ArrayList<>()).add(symbol);
          uses.computeIfAbsent(symbol, s -> new ArrayList<>()).add(word);
        }
      }
    }
    List<Group> groups = new ArrayList<>();
    for (List<Object> cycle :
        Components.<Object>of(dead, vertex -> edges.getOrDefault(vertex, List.of()))) {
      List<Node> nodes =
          cycle.stream().filter(Node.class::isInstance).map(Node.class::cast).toList();
      if (!nodes.isEmpty()) {
        groups.add(
            new Group(
                nodes,
                nodes.stream()
                    .flatMap(node -> held.getOrDefault(node, List.of()).stream())
                    .distinct()
                    .map(symbol -> uses.getOrDefault(symbol, List.of()))
                    .toList()));
      }
    }
    Collections.reverse(groups);
    return groups;
  }
}
