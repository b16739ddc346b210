package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.EVALUATION;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.RETURN;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code int f(int a) { return a + 1; } g(f(2));} to {@code g(2 + 1);}: inlines functions. */
final class Calls {
  private static final int MOST_CALLS = 4;

  private final Source source;
  private final Declaration function;
  private final List<Node> statements;

  private Calls(Source source, Declaration function, Node body) {
    this.source = source;
    this.function = function;
    this.statements =
        body.is(EXPRESSION)
            ? List.of(body)
            : body.elements().stream().filter(node -> !node.is(COMMENT)).toList();
  }

  static Stream<Move> moves(Source source, Declaration function) {
    return function.functionPart(BODY).filter(body -> body.length() <= Inline.LONGEST).stream()
        .map(body -> new Calls(source, function, body))
        .filter(calls -> !calls.statements.isEmpty())
        .flatMap(Calls::all);
  }

  private Stream<Move> all() {
    List<Node> uses = source.names().uses(function);
    List<Node> calls =
        uses.stream().filter(use -> Uses.arguments(use).filter(this::accepts).isPresent()).toList();
    boolean isShort = statements.size() == 1;
    if (calls.isEmpty() || (calls.size() > MOST_CALLS && !isShort)) {
      return Stream.empty();
    }
    boolean overloaded =
        source.names().meanings(calls.get(0)).stream()
            .anyMatch(other -> !other.equals(function) && other.functionPart(BODY).isPresent());
    List<Move> moves = new ArrayList<>();
    if (overloaded) {
      // Which of them means this function is for the oracle to say.
      for (Node call : calls.subList(0, Math.min(calls.size(), MOST_CALLS))) {
        Rewriter rewriter = new Rewriter(source).delete(function.node());
        if (calls.size() > 1 && inline(rewriter, call)) {
          moves.add(rewriter.move("one", Key.of("call", function.name(), call)).likely(0.1));
        }
      }
    }
    Rewriter rewriter = new Rewriter(source).delete(function.node());
    if (!overloaded) {
      source.names().meanings(calls.get(0)).forEach(prototype -> rewriter.delete(prototype.node()));
    }
    if (calls.stream().allMatch(call -> inline(rewriter, call))) {
      moves.add(rewriter.move(isShort ? "short" : "long", Key.of("call", function.name())));
    }
    if (calls.size() == 1 && !overloaded) {
      withVariables(calls.get(0)).ifPresent(moves::add);
    }
    return moves.stream();
  }

  /** The parameters become local variables, for the body may change them or their arguments. */
  private Optional<Move> withVariables(Node name) {
    Node arguments = Uses.arguments(name).orElseThrow();
    Node statement = arguments.statement();
    Rewriter rewriter = new Rewriter(source).delete(function.node());
    StringBuilder variables = new StringBuilder();
    List<Node> parameters =
        function
            .functionPart(PARAMETERS)
            .map(list -> Substitution.parameters(source, list))
            .orElse(List.of());
    for (int i = 0; i < parameters.size(); i++) {
      Optional<String> value =
          Substitution.argument(source, arguments, parameters.get(i), i)
              .map(Substitution::value)
              .map(source::text);
      String parameter = source.text(parameters.get(i));
      if (value.isPresent() && !parameter.equals(value.get())) {
        variables.append(source.language().localWord().map(word -> word + " ").orElse(""));
        variables.append(
            parameter.replaceFirst("(?s)=.*", "")
                + "="
                + value.get()
                + Hoists.terminator(source)
                + rewriter.newLine(statement.start()));
      }
    }
    Substitution copy = new Substitution(source).ofObject(function, name);
    return !variables.isEmpty()
            && !statement.parent().is(NOCODE)
            && inline(rewriter, name, copy, variables.toString())
        ? Optional.of(
            rewriter
                .move("with variables", Key.of("call with variables", function.name()))
                .likely(0.3))
        : Optional.empty();
  }

  /** A call with more arguments means another function, unless a parameter gathers them. */
  private boolean accepts(Node arguments) {
    Optional<Node> list = function.functionPart(PARAMETERS);
    return list.isEmpty()
        || arguments.elements().size() <= (list.get().isLeaf() ? 1 : list.get().elements().size())
        || list.get().elements().stream().anyMatch(last -> Substitution.isPack(source, last));
  }

  private boolean inline(Rewriter rewriter, Node name) {
    return inline(rewriter, name, new Substitution(source).at(function, name), "");
  }

  /** False if the body cannot stand there. The start goes in front of it. */
  private boolean inline(Rewriter rewriter, Node name, Substitution copy, String start) {
    Node call = Uses.arguments(name).orElseThrow().parent();
    Node statement = call.statement();
    Node first = statements.get(0);
    Node last = statements.get(statements.size() - 1);
    Optional<Node> result = result(last);
    if (statements.size() == 1 && result.isPresent() && start.isEmpty()) {
      rewriter.replace(call, value(copy, result.get(), call));
      return true;
    }
    if (statement.parent().is(NOCODE) || statement.isRoot()) {
      return false;
    }
    if (result.isEmpty() || (statement.length() <= call.length() + 1 && !last.is(RETURN))) {
      rewriter.replace(
          statement,
          start + rewriter.moved(copy.text(first, last), first.start(), statement.start()));
      return true;
    }
    String before =
        statements.size() == 1
            ? ""
            : rewriter.moved(
                    copy.text(first, statements.get(statements.size() - 2)),
                    first.start(),
                    statement.start())
                + rewriter.newLine(statement.start());
    rewriter.replace(
        statement.start(),
        call.end(),
        start
            + before
            + source.text().latin1(statement.start(), call.start())
            + value(copy, result.get(), call));
    return true;
  }

  private static String value(Substitution copy, Node result, Node call) {
    return Substitution.fitted(copy.text(result), Substitution.isCompound(result), call);
  }

  /** The expression that a last statement returns or works out. */
  private static Optional<Node> result(Node last) {
    if (last.is(EXPRESSION) && !last.is(RETURN)) {
      return Optional.of(last);
    }
    List<Node> parts = last.children().stream().filter(Node::isNamed).toList();
    return (last.is(RETURN) || last.is(EVALUATION)) && parts.size() == 1
        ? Optional.of(parts.get(0).core()).filter(value -> value.child(ASSIGN).isEmpty())
        : Optional.empty();
  }
}
