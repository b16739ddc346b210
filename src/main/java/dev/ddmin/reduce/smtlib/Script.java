package dev.ddmin.reduce.smtlib;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.KEYWORD;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the symbols of a script mean, and the sort and value of each term, where they are known. */
final class Script {
  private static final Pattern BITS = Pattern.compile("#x[0-9a-fA-F]+|#b[01]+");
  private static final Pattern NUMERAL = Pattern.compile("\\d{1,1000}");
  private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

  /**
   * A name that a command, a {@code let} or a list of variables brings in.
   *
   * @param uses in the order of the text
   */
  record Symbol(Node node, Node name, List<Node> uses) {
    /** What it stands for. */
    Optional<Node> value() {
      return node.child(EXPRESSION);
    }

    boolean isGlobal() {
      return node.isStatement();
    }

    /** The variables of a definition, or the sorts of a declaration. */
    List<Node> parameters() {
      return name.sibling(1)
          .filter(list -> is(list, "variables") || is(list, "sorts"))
          .map(Script::parts)
          .orElse(List.of());
    }
  }

  final Source source;
  // Each after those that it may use.
  final List<Symbol> symbols = new ArrayList<>();
  private final Map<Node, Symbol> meanings = new HashMap<>();
  private final Map<Node, Sort> sorts = new HashMap<>();
  private final Map<Node, BigInteger> values = new HashMap<>();
  private final Map<String, Deque<Symbol>> visible = new HashMap<>();
  private final Map<String, Sort> aliases = new HashMap<>();

  Script(Source source) {
    this.source = source;
    Deque<Node> entered = new ArrayDeque<>();
    for (Node node : source.tree().nodes()) {
      while (!entered.isEmpty() && !entered.element().contains(node)) {
        leave(entered.pop());
      }
      if (node.is(BODY)) {
        bound(node).forEach(this::declare);
      }
      entered.push(node);
    }
    entered.forEach(this::leave);
  }

  static boolean is(Node node, String kind) {
    return node.kind().equals(kind);
  }

  /** What a list holds, without brackets and comments. */
  static List<Node> parts(Node list) {
    return list.children().stream().filter(n -> n.isNamed() && !n.is(COMMENT)).toList();
  }

  static List<Node> operands(Node term) {
    return term.children().stream().filter(child -> child.is(EXPRESSION)).toList();
  }

  /** The first word of a list. */
  String head(Node list) {
    return list.children().size() > 1 && list.children().get(1).isLeaf()
        ? source.text(list.children().get(1))
        : "";
  }

  Operator operator(Node application) {
    List<Node> head = application.isLeaf() ? List.of() : parts(application.children().get(1));
    if (head.size() < 2 || !head.stream().allMatch(Node::isLeaf)) {
      return new Operator(head(application), List.of());
    }
    return new Operator(source.text(head.get(1)), head.stream().skip(2).map(this::index).toList());
  }

  Optional<Symbol> meaning(Node word) {
    return Optional.ofNullable(meanings.get(word));
  }

  /** Of a term, or of a sort as it is written. */
  Sort sort(Node node) {
    return sorts.getOrDefault(node, Sort.UNKNOWN);
  }

  Sort sort(Symbol symbol) {
    return symbol.node.child(TYPE).or(symbol::value).map(this::sort).orElse(Sort.UNKNOWN);
  }

  Optional<BigInteger> value(Node term) {
    return Optional.ofNullable(values.get(term));
  }

  private static List<Node> bound(Node body) {
    return body.parent().child(PARAMETERS).map(Script::parts).orElse(List.of());
  }

  private void declare(Node node) {
    node.child(DECLARES)
        .ifPresent(
            name -> {
              Symbol symbol = new Symbol(node, name, new ArrayList<>());
              symbols.add(symbol);
              namesakes(name).push(symbol);
            });
  }

  private Deque<Symbol> namesakes(Node name) {
    return visible.computeIfAbsent(source.text(name), text -> new ArrayDeque<>(1));
  }

  private void leave(Node node) {
    if (is(node, "symbol") && !node.is(DECLARES) && !node.is(KEYWORD)) {
      Symbol symbol = namesakes(node).peek();
      if (symbol != null) {
        symbol.uses.add(node);
        meanings.put(node, symbol);
      }
    }
    if (node.is(TYPE)) {
      String text = source.text(node);
      sorts.put(node, aliases.getOrDefault(text, Sort.of(text)));
    } else if (node.is(EXPRESSION)) {
      analyse(node);
    } else if (node.isStatement() && head(node).equals("define-sort")) {
      node.child(DECLARES)
          .ifPresent(
              name -> node.child(TYPE).ifPresent(t -> aliases.put(source.text(name), sort(t))));
    } else if (node.isStatement() && !head(node).equals("declare-sort")) {
      declare(node);
    }
    if (node.is(BODY)) {
      bound(node).forEach(one -> one.child(DECLARES).ifPresent(name -> namesakes(name).pop()));
    }
  }

  private void analyse(Node term) {
    switch (term.kind()) {
      case "literal" -> literal(term, source.text(term));
      case "symbol" -> symbol(term, source.text(term));
      case "indexed" -> indexed(term, parts(term));
      case "quantifier" -> know(term, head(term).equals("lambda") ? Sort.UNKNOWN : Sort.BOOL, null);
      case "application" -> application(term, operands(term));
      default -> term.child(EXPRESSION).ifPresent(in -> know(term, sort(in), values.get(in)));
    }
  }

  private void literal(Node term, String text) {
    if (BITS.matcher(text).matches() && text.length() <= Sort.WIDEST) {
      int bits = text.charAt(1) == 'x' ? 4 : 1;
      Sort sort = Sort.bits((long) bits * (text.length() - 2));
      know(term, sort, new BigInteger(text.substring(2), 1 << bits));
    } else if (NUMERAL.matcher(text).matches()) {
      know(term, Sort.INT, new BigInteger(text));
    } else {
      know(term, text.startsWith("\"") ? Sort.STRING : Sort.REAL, null);
    }
  }

  private void symbol(Node term, String text) {
    Symbol symbol = meanings.get(term);
    if (symbol != null) {
      know(term, sort(symbol), symbol.value().map(values::get).orElse(null));
    } else if (text.equals("true") || text.equals("false")) {
      know(term, Sort.BOOL, text.equals("true") ? BigInteger.ONE : BigInteger.ZERO);
    }
  }

  private void indexed(Node term, List<Node> parts) {
    String name = parts.size() == 3 ? source.text(parts.get(1)) : "";
    if (name.startsWith("bv") && NUMERAL.matcher(name.substring(2)).matches()) {
      know(term, Sort.bits(index(parts.get(2))), new BigInteger(name.substring(2)));
    }
  }

  private void application(Node term, List<Node> operands) {
    Symbol function = meanings.get(term.children().get(1));
    if (function != null) {
      know(term, sort(function), null);
    } else if (!operands.isEmpty()) {
      Operator operator = operator(term);
      List<Sort> given = operands.stream().map(this::sort).toList();
      List<BigInteger> known = operands.stream().flatMap(one -> value(one).stream()).toList();
      know(
          term,
          operator.sort(given),
          known.size() == given.size() ? operator.apply(given, known) : null);
    }
  }

  private void know(Node term, Sort sort, @Nullable BigInteger value) {
    sorts.put(term, sort);
    if (value != null && (sort.width() > 0 || sort.equals(Sort.BOOL) || sort.equals(Sort.INT))) {
      values.put(term, sort.wrap(value));
    }
  }

  private int index(Node numeral) {
    String text = source.text(numeral);
    return INDEX.matcher(text).matches() ? Integer.parseInt(text) : 0;
  }
}
