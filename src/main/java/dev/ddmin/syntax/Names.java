package dev.ddmin.syntax;

import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Which words use which declarations. It knows scopes but no types, so it guesses: a wrong guess
 * costs a run, never a wrong result.
 */
public final class Names {
  private static final Pattern MEMBER_SCOPE =
      Pattern.compile(".*(class|struct|enum|union|interface|impl|trait|field|object|record).*");
  private static final int LONGEST_NAME = 200;
  private static final Pattern NO_NAME = Pattern.compile("keyword_.*|.*(string|comment|text).*");

  /** Some uses of a word, and every declaration that they may mean. */
  static final class Symbol {
    final List<Declaration> declarations = new ArrayList<>();
    final List<Node> uses = new ArrayList<>();
  }

  /** How a word is looked up when no scope around it declares it, or when it follows a dot. */
  private record Loose(String word, boolean member) {}

  private final Tree tree;
  private final List<Node> words = new ArrayList<>();
  private final Map<Node, Declaration> declarations = new LinkedHashMap<>();
  private final Set<Node> definitions = new HashSet<>();
  private final Map<Declaration, List<Symbol>> symbols = new HashMap<>();
  private final Map<Node, Symbol> meanings = new HashMap<>();
  private final Map<Loose, Symbol> loose = new HashMap<>();
  private final Map<Node, Map<String, Symbol>> scopes = new HashMap<>();
  private final Map<Node, Boolean> open = new HashMap<>();

  public Names(Tree tree) {
    this.tree = tree;
    Map<String, Boolean> nameKinds = new HashMap<>();
    for (Node node : tree.nodes()) {
      if (isWord(node)
          && nameKinds.computeIfAbsent(node.kind(), k -> !NO_NAME.matcher(k).matches())) {
        words.add(node);
        Declaration.of(node, tree).filter(d -> !isConstructor(d)).ifPresent(this::declare);
      } else if (node.kind().endsWith("_content") && tree.language().declares(node)) {
        declare(new Declaration(node, true));
      }
    }
    resolve();
  }

  /** Every identifier, declared or not, in the order of the text. */
  public List<Node> words() {
    return words;
  }

  /** In the order of the text. */
  public List<Declaration> declarations() {
    return List.copyOf(declarations.values());
  }

  /** The words outside a declaration that may mean it, in the order of the text. */
  public List<Node> uses(Declaration declaration) {
    return symbols(declaration).stream()
        .flatMap(symbol -> symbol.uses.stream())
        .filter(use -> !declaration.defines() || !declaration.node().contains(use))
        .sorted(Comparator.comparingInt(Node::start))
        .toList();
  }

  /** Whether it is declared in a class or the like. */
  public boolean isMember(Declaration declaration) {
    Node scope = scope(declaration);
    return declaration.defines()
        && !declaration.isParameter()
        && !scope.isRoot()
        && MEMBER_SCOPE.matcher(scope.kind() + scope.parent().kind()).matches();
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
    return word.sibling(-1)
        .filter(before -> List.of(".", "->", "::", "?.").contains(before.kind()))
        .isPresent();
  }

  List<Symbol> symbols(Declaration declaration) {
    return symbols.getOrDefault(declaration, List.of());
  }

  Map<Node, Symbol> meanings() {
    return meanings;
  }

  boolean isDefinition(Node node) {
    return definitions.contains(node);
  }

  private boolean isWord(Node node) {
    if (node.kind().equals(BracketParser.WORD) && node.length() <= LONGEST_NAME) {
      int first = tree.text().at(node.start());
      return !Character.isDigit(first) && first != '-';
    }
    if (!node.isLeaf() || !node.isNamed() || node.length() == 0 || node.length() > LONGEST_NAME) {
      return false;
    }
    for (int at = node.start(); at < node.end(); at++) {
      if (!Unit.isWord(tree.text().at(at)) && tree.text().at(at) != '$') {
        return false;
      }
    }
    return !Character.isDigit(tree.text().at(node.start())) && !node.kind().equals(tree.text(node));
  }

  /** A member named as its class is a use of the class. */
  private boolean isConstructor(Declaration declaration) {
    Node owner = declaration.node().parent().parent();
    return owner
            .child("name")
            .map(tree::text)
            .filter(tree.text(declaration.name())::equals)
            .isPresent()
        && isMember(declaration);
  }

  private void declare(Declaration declaration) {
    // An import by path declares the path's last word.
    String path = tree.text(declaration.name());
    String word = path.substring(path.lastIndexOf('/') + 1);
    Node scope = scope(declaration);
    List<Symbol> own = new ArrayList<>();
    own.add(
        scopes
            .computeIfAbsent(scope, s -> new HashMap<>())
            .computeIfAbsent(word, w -> new Symbol()));
    if (declaration.defines() && !declaration.isParameter()) {
      own.add(loose.computeIfAbsent(new Loose(word, false), l -> new Symbol()));
      if (scope.isRoot() || isMember(declaration)) {
        own.add(loose.computeIfAbsent(new Loose(word, true), l -> new Symbol()));
      }
    }
    own.forEach(symbol -> symbol.declarations.add(declaration));
    symbols.put(declaration, own);
    declarations.put(declaration.name(), declaration);
    if (declaration.defines()) {
      definitions.add(declaration.node());
    }
  }

  private Node scope(Declaration declaration) {
    Node statement = declaration.node().statement();
    if (!declaration.defines() || declaration.isParameter()) {
      return statement;
    }
    Node list = statement.parent();
    while (!list.statement().isRoot() && isOpen(list.statement())) {
      list = list.statement().parent();
    }
    return list;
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
      Map<String, Symbol> scope = scopes.get(node);
      if (scope != null) {
        entered.push(node);
        scope.forEach((word, symbol) -> stack(visible, word).push(symbol));
      }
      if (next < words.size() && words.get(next).equals(node)) {
        next++;
        if (!declarations.containsKey(node)) {
          use(node, stack(visible, tree.text(node)));
        }
      }
    }
  }

  private void use(Node word, Deque<Symbol> visible) {
    boolean member = isSelected(word);
    Symbol symbol =
        member || visible.isEmpty()
            ? loose.get(new Loose(tree.text(word), member))
            : visible.peek();
    if (symbol != null) {
      symbol.uses.add(word);
      meanings.put(word, symbol);
    }
  }

  private static Deque<Symbol> stack(Map<String, Deque<Symbol>> visible, String word) {
    return visible.computeIfAbsent(word, w -> new ArrayDeque<>(2));
  }
}
