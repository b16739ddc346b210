package dev.ddmin.syntax;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.CONTENT;
import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.GLOBAL;
import static dev.ddmin.syntax.Category.HOISTED;
import static dev.ddmin.syntax.Category.IMPORT;
import static dev.ddmin.syntax.Category.KEYWORD;
import static dev.ddmin.syntax.Category.LABEL;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.SELECTOR;

import dev.ddmin.input.Sorted;
import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which words use which declarations. It knows scopes but no types, so it guesses: a wrong guess
 * costs a run, never a wrong result.
 */
public final class Names {
  private static final int LONGEST_NAME = 200;

  /** Some uses of a word, and every declaration that they may mean, in the order of the text. */
  static final class Symbol {
    final List<Declaration> declarations = new ArrayList<>(1);
    final List<Node> uses = new ArrayList<>();
  }

  private final Tree tree;
  private final List<Node> words = new ArrayList<>();
  private final List<Declaration> declarations = new ArrayList<>();
  private final NodeMap<List<Symbol>> declared;
  private final NodeMap<List<Declaration>> definitions;
  private final NodeMap<Symbol> meanings;
  private final NodeMap<Map<String, Symbol>> scopes;
  // Members and the top level, for a word that follows a dot; and all, for one that no scope has.
  private final Map<String, Symbol> selectable = new HashMap<>();
  private final Map<String, Symbol> anywhere = new HashMap<>();
  private final Map<Node, Boolean> open = new HashMap<>();
  private final Map<Node, Node> functions = new HashMap<>();

  public Names(Tree tree) {
    this.tree = tree;
    declared = new NodeMap<>(tree);
    definitions = new NodeMap<>(tree);
    meanings = new NodeMap<>(tree);
    scopes = new NodeMap<>(tree);
    for (Node node : tree.nodes()) {
      if (isWord(node)) {
        words.add(node);
        Declaration.of(node, tree).filter(d -> !isConstructor(d)).ifPresent(this::declare);
      } else if (node.is(CONTENT) && node.is(DECLARES)) {
        declare(new Declaration(node, node.element(), true));
      }
    }
    declareGlobals();
    resolve();
  }

  /** Every identifier, declared or not, in the order of the text. */
  public List<Node> words() {
    return words;
  }

  /** In the order of the text. */
  public List<Declaration> declarations() {
    return declarations;
  }

  public boolean isDeclared(Node word) {
    return declared.containsKey(word);
  }

  /** The names for whose sake an element exists. */
  public List<Declaration> definedBy(Node element) {
    return definitions.getOrDefault(element, List.of());
  }

  /** The declarations that a use may mean. */
  public List<Declaration> meanings(Node word) {
    Symbol symbol = meanings.get(word);
    return symbol == null ? List.of() : symbol.declarations;
  }

  /** The declarations of the same name in the same scope, with this one. */
  public List<Declaration> namesakes(Declaration declaration) {
    return symbols(declaration).get(0).declarations;
  }

  /** The declarations that a use of this one may mean as well, with this one. */
  public List<Declaration> fellows(Declaration declaration) {
    List<Declaration> near = namesakes(declaration);
    Symbol wider = selectable.get(tree.text(declaration.name()));
    return wider != null && symbols(declaration).contains(wider) ? wider.declarations : near;
  }

  /** Whether a name can be used in another place too. */
  public boolean isVisible(Declaration declaration, Node place) {
    return isMember(declaration) || scope(declaration).contains(place);
  }

  /** The words outside a declaration that may mean it, in the order of the text. */
  public List<Node> uses(Declaration declaration) {
    return uses(declaration, 0, Integer.MAX_VALUE);
  }

  /** The {@link #uses} that start between two offsets. */
  public List<Node> uses(Declaration declaration, int from, int to) {
    return allUses(declaration, from, to)
        .filter(use -> !declaration.defines() || !declaration.node().contains(use))
        .toList();
  }

  /** As {@link #uses}, with those inside it. */
  public List<Node> allUses(Declaration declaration) {
    return allUses(declaration, 0, Integer.MAX_VALUE).toList();
  }

  private Stream<Node> allUses(Declaration declaration, int from, int to) {
    return symbols(declaration).stream()
        .flatMap(symbol -> Sorted.between(symbol.uses, Node::start, from, to).stream())
        .sorted(Comparator.comparingInt(Node::start));
  }

  /** Whether it has any {@link #uses}. */
  public boolean isUsed(Declaration declaration) {
    Node node = declaration.node();
    for (Symbol symbol : symbols(declaration)) {
      List<Node> uses = symbol.uses;
      if (!uses.isEmpty()
          && !(node.contains(uses.get(0)) && node.contains(uses.get(uses.size() - 1)))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is declared in a class or the like, or for one. */
  public boolean isMember(Declaration declaration) {
    return declaration.defines()
        && !declaration.isParameter()
        && (isSelected(declaration.name()) || scope(declaration).is(MEMBERS));
  }

  /** The class whose body holds this element. */
  public Optional<Declaration> owner(Node member) {
    Node body = member.parent();
    return body.is(MEMBERS)
        ? definedBy(body.parent().element()).stream()
            .filter(type -> type.part(MEMBERS).equals(Optional.of(body)))
            .findFirst()
        : Optional.empty();
  }

  /** Whether what this statement declares inside is visible outside, as with a namespace. */
  public boolean isOpen(Node statement) {
    return open.computeIfAbsent(
        statement,
        s ->
            tree.language()
                .isOpen(tree.text().latin1(s.start(), Math.min(s.end(), s.start() + 40))));
  }

  /** Whether the word follows a dot, an arrow or a double colon. */
  public static boolean isSelected(Node word) {
    Node whole = word.index == 0 && word.parent().is(REFERENCE) ? word.parent() : word;
    return whole.hasSibling(-1, SELECTOR);
  }

  List<Symbol> symbols(Declaration declaration) {
    return declared.getOrDefault(declaration.name(), List.of());
  }

  Optional<Symbol> symbol(Node word) {
    return Optional.ofNullable(meanings.get(word));
  }

  private boolean isWord(Node node) {
    boolean named = node.isNamed() || node.kind().equals(BracketParser.WORD);
    if (!node.isLeaf() || !named || node.length() == 0 || node.length() > LONGEST_NAME) {
      return false;
    }
    int first = tree.text().at(node.start());
    if (node.is(KEYWORD)
        || node.is(COMMENT)
        || Character.isDigit(first)
        || first == '-'
        || (first == '_' && node.length() == 1 && tree.language().forbidsUnused())) {
      return false;
    }
    for (int at = node.start(); at < node.end(); at++) {
      int code = tree.text().at(at);
      if (!Unit.isWord(code) && code != '$' && tree.language().letters().indexOf(code) < 0) {
        return false;
      }
    }
    return node.kind().length() != node.length() || !node.kind().equals(tree.text(node));
  }

  /** A member named as its class is a use of the class. */
  private boolean isConstructor(Declaration member) {
    return owner(member.node())
        .filter(type -> tree.text(type.name()).equals(tree.text(member.name())))
        .isPresent();
  }

  private void declareGlobals() {
    List<Node> assigned = words.stream().filter(word -> word.is(GLOBAL)).toList();
    if (!assigned.isEmpty()) {
      Set<String> known =
          declarations.stream()
              .filter(d -> !isSelected(d.name()))
              .map(d -> tree.text(d.name()))
              .collect(Collectors.toSet());
      assigned.stream()
          .filter(word -> !known.contains(tree.text(word)))
          .forEach(word -> declare(new Declaration(word, word.element(), true)));
      declarations.sort(Comparator.comparingInt(declaration -> declaration.name().start()));
    }
  }

  private void declare(Declaration declaration) {
    // An import by path declares the path's last word.
    String path = tree.text(declaration.name());
    String word = path.substring(path.lastIndexOf('/') + 1);
    boolean shared = declaration.defines() && !declaration.isParameter();
    // What is declared for an owner, as in "a.b = 1", is in no scope.
    boolean scoped = !isSelected(declaration.name()) || declaration.node().statement().is(IMPORT);
    Node scope = scope(declaration);
    List<Map<String, Symbol>> tables = new ArrayList<>(3);
    if (scoped) {
      tables.add(scopes.computeIfAbsent(scope, s -> new HashMap<>()));
    }
    if (!scoped || (shared && (scope.isRoot() || scope.is(MEMBERS)))) {
      tables.add(selectable);
    }
    if (shared && scoped) {
      tables.add(anywhere);
    }
    List<Symbol> own =
        tables.stream().map(table -> table.computeIfAbsent(word, w -> new Symbol())).toList();
    own.forEach(symbol -> symbol.declarations.add(declaration));
    declared.put(declaration.name(), own);
    declarations.add(declaration);
    if (declaration.defines()) {
      definitions.computeIfAbsent(declaration.node(), n -> new ArrayList<>(1)).add(declaration);
    }
  }

  private Node scope(Declaration declaration) {
    Node statement = declaration.node().statement();
    if (declaration.name().is(GLOBAL)) {
      return tree.root();
    }
    if (declaration.name().is(HOISTED)) {
      return function(statement);
    }
    if (declaration.isParameter()) {
      Node function = declaration.node().parent().parent();
      return function.child(BODY).isPresent() && !declaration.isTypeParameter()
          ? function
          : statement;
    }
    if (!declaration.defines()) {
      return statement;
    }
    Node list =
        declaration.node().parent().is(MEMBERS) && !isOpen(statement)
            ? declaration.node().parent()
            : statement.parent();
    while (!list.statement().isRoot() && isOpen(list.statement())) {
      list = list.statement().parent();
    }
    return list;
  }

  /** The function or the body of a class around a statement, else the root. */
  private Node function(Node statement) {
    Node list = statement.parent();
    Node found = list;
    while (!found.isRoot() && !found.is(BODY) && !found.is(MEMBERS)) {
      found = functions.getOrDefault(found, found.parent());
    }
    functions.put(list, found);
    return found.is(BODY) ? found.parent() : found;
  }

  private void resolve() {
    Map<String, Deque<Symbol>> visible = new HashMap<>();
    Deque<Node> entered = new ArrayDeque<>();
    int next = 0;
    for (Node node : tree.nodes()) {
      while (!entered.isEmpty() && !entered.element().contains(node)) {
        scopes
            .getOrDefault(entered.pop(), Map.of())
            .keySet()
            .forEach(word -> stack(visible, word).pop());
      }
      Map<String, Symbol> scope = node.isLeaf() ? null : scopes.get(node);
      if (scope != null && !(node.isRoot() && tree.language().inheritsNames())) {
        entered.push(node);
        scope.forEach((word, symbol) -> stack(visible, word).push(symbol));
      }
      if (next < words.size() && words.get(next).equals(node)) {
        next++;
        if (!declared.containsKey(node) && !node.is(LABEL)) {
          use(node, visible);
        }
      }
    }
  }

  private void use(Node word, Map<String, Deque<Symbol>> visible) {
    String text = tree.text(word);
    boolean selected = isSelected(word);
    Symbol symbol = selected ? null : stack(visible, text).peek();
    if (symbol == null && (selected || tree.language().inheritsNames())) {
      symbol = selectable.get(text);
    }
    if (symbol == null && !selected) {
      symbol = anywhere.get(text);
    }
    if (symbol != null) {
      symbol.uses.add(word);
      meanings.put(word, symbol);
    }
  }

  private static Deque<Symbol> stack(Map<String, Deque<Symbol>> visible, String word) {
    return visible.computeIfAbsent(word, w -> new ArrayDeque<>(2));
  }
}
