package dev.ddmin.reduce.smtlib;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.TYPE;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.smtlib.Script.Symbol;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes a symbol, and puts in its uses what it stands for, is equal to, or might be. */
public final class Symbols {
  // The most text that one move may write, which keeps all of them linear in the size.
  private static final int MOST_WRITTEN = 4096;
  private static final int SHORT_TERM = 32;

  private final Source source;
  private final Script script;
  private final Map<Node, Symbol> byNode = new HashMap<>();
  private final Map<Sort, Symbol> firstVariables = new HashMap<>();
  private final List<Move> moves = new ArrayList<>();

  private Symbols(Source source) {
    this.source = source;
    this.script = new Script(source);
    script.symbols.forEach(symbol -> byNode.put(symbol.node(), symbol));
  }

  /** These keep the meaning, and may be worth a longer text. */
  public static Stream<Move> inline(Source source) {
    Symbols symbols = new Symbols(source);
    for (Symbol symbol : symbols.script.symbols) {
      symbol.value().ifPresent(value -> symbols.inline(symbol, value));
      if (symbol.isGlobal() && symbol.value().isEmpty()) {
        symbols.solve(symbol);
      }
    }
    source.names().declarations().forEach(symbols::inlineSort);
    return symbols.moves.stream();
  }

  public static Stream<Move> guess(Source source) {
    Symbols symbols = new Symbols(source);
    symbols.script.symbols.forEach(symbols::guess);
    return symbols.moves.stream();
  }

  private void inline(Symbol symbol, Node value) {
    Key key = Key.of("inline", symbol.name());
    if (symbol.uses().isEmpty()) {
      if (!symbol.isGlobal()) {
        moves.add(without(symbol).move("unused", key).likely(0.97));
      }
    } else if (isAffordable(symbol, value)) {
      if (symbol.parameters().isEmpty()) {
        moves.add(replaced(symbol, source.text(value)).move("constant", key));
      } else {
        expand(symbol, value).ifPresent(rewriter -> moves.add(rewriter.move("function", key)));
      }
    }
  }

  /** A defined sort gives way to what it stands for, a declared one to the integers. */
  private void inlineSort(Declaration declaration) {
    Node command = declaration.node();
    if (command.isStatement() && script.head(command).endsWith("-sort")) {
      String sort = command.child(TYPE).map(source::text).orElse("Int");
      List<Node> uses = source.names().uses(declaration);
      if (!uses.isEmpty() && sort.length() <= Math.max(SHORT_TERM, MOST_WRITTEN / uses.size())) {
        Rewriter rewriter = new Rewriter(source).delete(command);
        uses.forEach(use -> rewriter.replace(use, sort));
        moves.add(rewriter.move("sort", Key.of("inline", declaration.name())).likely(0.6));
      }
    }
  }

  private static boolean isAffordable(Symbol symbol, Node value) {
    return value.length() <= Math.max(SHORT_TERM, MOST_WRITTEN / symbol.uses().size());
  }

  /** A call that holds another has to wait, and so has the definition. */
  private Optional<Rewriter> expand(Symbol function, Node body) {
    List<Node> uses = function.uses();
    List<Node> calls = new ArrayList<>();
    for (int i = 0; i < uses.size(); i++) {
      Node call = uses.get(i).parent();
      if (Script.operands(call).size() != function.parameters().size()) {
        return Optional.empty();
      }
      if (i + 1 == uses.size() || !call.contains(uses.get(i + 1))) {
        calls.add(call);
      }
    }
    if (calls.stream().mapToLong(Node::length).sum() > MOST_WRITTEN) {
      return Optional.empty();
    }
    Rewriter rewriter = calls.size() == uses.size() ? without(function) : new Rewriter(source);
    for (Node call : calls) {
      Edit.Builder edit = new Edit.Builder();
      Iterator<Node> arguments = Script.operands(call).iterator();
      for (Node parameter : function.parameters()) {
        Bytes argument = Bytes.ofLatin1(source.text(arguments.next()));
        Optional.ofNullable(byNode.get(parameter)).map(Symbol::uses).orElse(List.of()).stream()
            .forEach(use -> edit.replace(use.start(), use.end(), argument));
      }
      Bytes text = source.text().slice(body.start(), body.end());
      rewriter.replace(call, edit.build().within(body.start(), body.end()).apply(text).latin1());
    }
    return Optional.of(rewriter);
  }

  /** With {@code (assert (= x t))}, {@code x} is {@code t} everywhere. */
  private void solve(Symbol variable) {
    for (Node use : variable.uses()) {
      Node equation = use.parent();
      if (!script.head(equation).equals("=") || equation.children().size() != 5) {
        continue;
      }
      Node other = equation.children().get(use.equals(equation.children().get(2)) ? 3 : 2);
      Node around = equation.parent();
      boolean conjunct = script.head(around).equals("and") && around.parent().isStatement();
      if ((conjunct || around.isStatement())
          && script.head(equation.statement()).equals("assert")
          && isAffordable(variable, other)
          && isKnownBefore(other, variable, equation)) {
        Rewriter rewriter = without(variable);
        if (conjunct) {
          rewriter.replace(equation, "true");
        } else {
          rewriter.delete(around);
        }
        String value = source.text(other);
        variable.uses().stream()
            .filter(one -> !one.equals(use))
            .forEach(one -> rewriter.replace(one, value));
        moves.add(rewriter.move("equal", Key.of("solve", variable.name())));
        return;
      }
    }
  }

  /** Whether all that a term names is declared where the variable is first used. */
  private boolean isKnownBefore(Node term, Symbol variable, Node equation) {
    int first =
        variable.uses().stream()
            .filter(use -> !equation.contains(use))
            .findFirst()
            .orElse(equation)
            .start();
    return source.tree().subtree(term).stream()
        .flatMap(word -> script.meaning(word).stream())
        .allMatch(
            used ->
                !used.node().equals(variable.node())
                    && (!used.isGlobal() || used.node().end() <= first));
  }

  private void guess(Symbol symbol) {
    Node list = symbol.node().parent();
    if (Script.is(list, "variables") && list.parent().isStatement()) {
      return;
    }
    Sort sort = script.sort(symbol);
    if (symbol.uses().isEmpty()) {
      if (symbol.value().isEmpty() && !symbol.isGlobal()) {
        moves.add(without(symbol).move("unused", Key.of("delete", symbol.node())).likely(0.9));
      }
      return;
    }
    List<String> constants = sort.constants();
    for (int i = 0; i < constants.size(); i++) {
      Move move =
          replaced(symbol, constants.get(i))
              .move("constant " + i, Key.of("all " + constants.get(i), symbol.name()));
      moves.add(move.likely(i == 0 ? 0.4 : 0.25));
    }
    if (symbol.isGlobal() && symbol.value().isEmpty() && symbol.parameters().isEmpty()) {
      Symbol earlier = firstVariables.putIfAbsent(sort, symbol);
      if (earlier != null) {
        Rewriter rewriter = replaced(symbol, source.text(earlier.name()));
        moves.add(rewriter.move("merge", Key.of("merge", symbol.name())).likely(0.25));
      }
    }
  }

  /** A function goes with its arguments. */
  private Rewriter replaced(Symbol symbol, String by) {
    Rewriter rewriter = without(symbol);
    symbol.uses().forEach(use -> rewriter.replace(use.is(EXPRESSION) ? use : use.parent(), by));
    return rewriter;
  }

  /** A binder goes with its last name. */
  private Rewriter without(Symbol symbol) {
    Node list = symbol.node().parent();
    Node binder = list.parent();
    Optional<Node> body = symbol.isGlobal() ? Optional.empty() : binder.child(BODY);
    Rewriter rewriter = new Rewriter(source);
    if (body.isEmpty()) {
      return rewriter.delete(symbol.node());
    }
    if (list.elements().size() > 1) {
      // One name must remain, so the first and the last overlap and never go in one batch.
      boolean last = symbol.node().sibling(2).isEmpty();
      boolean first = symbol.node().sibling(-2).isEmpty();
      if (first || last) {
        rewriter.replace(list.end() - 1, list.end(), ")");
      }
      return rewriter.delete(symbol.node());
    }
    return rewriter
        .replace(binder.start(), body.get().start(), "")
        .replace(body.get().end(), binder.end(), "");
  }
}
