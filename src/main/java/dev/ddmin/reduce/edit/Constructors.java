package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.TYPED;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** {@code struct s { s(int a) { f(a); } }; s x(1);} to {@code struct s {}; s x; f(1);}. */
final class Constructors {
  // How many nodes into a member its parameters may start.
  private static final int REACH = 48;

  private Constructors() {}

  /** The parameters of each constructor of a class. */
  static Stream<Node> parameterLists(Source source, Declaration type) {
    String name = source.text(type.name());
    Predicate<Node> constructs =
        word ->
            source.text(word).equals(name) || source.language().isConstructor(source.text(word));
    return type.part(MEMBERS).stream()
        .flatMap(body -> body.elements().stream())
        .flatMap(
            member ->
                source.tree().subtree(member).stream()
                    .limit(REACH)
                    .filter(node -> node.is(PARAMETERS))
                    .limit(1))
        .filter(list -> list.sibling(-1).filter(constructs).isPresent());
  }

  /** The arguments in {@code A(1)}, in {@code A.new(1)} and in {@code A a(1);}. */
  static Optional<Node> arguments(Source source, Node use) {
    Node type = Uses.reference(use);
    String form = source.language().construction().orElse("");
    Optional<Node> maker =
        type.sibling(2).filter(word -> word.isLeaf() && form.equals("TYPE." + source.text(word)));
    return Uses.arguments(maker.orElse(use))
        .or(
            () ->
                type.is(TYPED)
                    ? type.sibling(1).flatMap(next -> next.child(ARGUMENTS))
                    : Optional.empty());
  }

  static Stream<Move> moves(Source source, Declaration type) {
    if (parameterLists(source, type).findAny().isEmpty()) {
      return Stream.empty();
    }
    List<Node> made =
        source.names().uses(type).stream()
            .filter(use -> arguments(source, use).isPresent() || Uses.reference(use).is(TYPED))
            .filter(
                use -> use.statement().parent().is(SEQUENCE) || use.statement().parent().isRoot())
            .filter(
                use -> !use.statement().parent().is(NOCODE) && variable(source, use).isPresent())
            .toList();
    return made.size() != 1
        ? Stream.empty()
        : parameterLists(source, type).flatMap(list -> inline(source, list, made.get(0)).stream());
  }

  private static Optional<Node> variable(Source source, Node use) {
    return source.names().definedBy(use.statement()).stream()
        .map(variable -> Uses.reference(variable.name()))
        .findFirst();
  }

  private static Optional<Move> inline(Source source, Node parameters, Node use) {
    Node constructor = parameters.statement();
    List<Node> statements =
        parameters
            .ancestors()
            .takeWhile(constructor::contains)
            .flatMap(node -> node.child(BODY).stream())
            .limit(1)
            .flatMap(body -> body.elements().stream())
            .toList();
    if (statements.isEmpty() || constructor.length() > Inline.LONGEST) {
      return Optional.empty();
    }
    Optional<Node> arguments = arguments(source, use);
    Substitution copy =
        new Substitution(source)
            .on(variable(source, use).orElseThrow(), constructor.parent(), ".")
            .bind(parameters, arguments);
    Node statement = use.statement();
    Rewriter rewriter = new Rewriter(source).delete(constructor);
    // "A a = 1;" calls the constructor too.
    source.names().definedBy(statement).stream()
        .filter(variable -> arguments.isEmpty())
        .forEach(
            variable ->
                variable
                    .value()
                    .ifPresent(value -> rewriter.replace(variable.name().end(), value.end(), "")));
    // Empty brackets after a variable's name would declare a function.
    arguments.ifPresent(
        list -> rewriter.replace(list, Uses.arguments(use).isPresent() ? "()" : ""));
    String body = copy.text(statements.get(0), statements.get(statements.size() - 1));
    String after =
        rewriter.newLine(statement.start())
            + rewriter.moved(body, statements.get(0).start(), statement.start());
    return Optional.of(
        rewriter
            .replace(statement.end(), statement.end(), after)
            .move("", Key.of("construct", parameters)));
  }
}
