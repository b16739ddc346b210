package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.OWNER;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.SELECTOR;
import static dev.ddmin.syntax.Category.TYPE_ARGUMENTS;
import static dev.ddmin.syntax.Category.TYPE_PARAMETERS;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code f(a, b) {} f(1, 2)} to {@code f(a) {} f(1)}: drops a parameter of a function, constructor
 * or template from all its declarations, with the argument of every use.
 */
final class Parameters {
  private final Source source;
  private final List<Node> lists;
  private final List<Node> calls;

  private Parameters(Source source, List<Node> lists, List<Node> calls) {
    this.source = source;
    this.lists = lists;
    this.calls = calls;
  }

  static Stream<Move> moves(Source source, Declaration definition) {
    return Stream.of(
            ofFunction(source, definition),
            ofTemplate(source, definition),
            ofConstructors(source, definition))
        .flatMap(all -> all)
        .flatMap(Parameters::moves);
  }

  private static Stream<Parameters> ofFunction(Source source, Declaration function) {
    return function.functionPart(PARAMETERS).stream()
        .filter(list -> !list.elements().isEmpty())
        .filter(list -> !source.language().isConstructor(source.text(function.name())))
        .map(
            list ->
                new Parameters(
                    source,
                    with(
                        list,
                        source.names().fellows(function).stream()
                            .flatMap(d -> d.functionPart(PARAMETERS).stream())),
                    source.names().allUses(function).stream()
                        .flatMap(use -> Uses.arguments(use).stream())
                        .filter(
                            call ->
                                call.elements().size()
                                    <= Substitution.parameters(source, list).size())
                        .toList()));
  }

  /** A specialisation has arguments as a use does, and a method outside its class has both. */
  private static Stream<Parameters> ofTemplate(Source source, Declaration template) {
    Optional<Node> own = template.part(TYPE_PARAMETERS);
    if (own.isEmpty() || Uses.typeArguments(template.name()).isPresent()) {
      return Stream.empty();
    }
    List<Declaration> fellows = source.names().fellows(template);
    List<Node> uses = source.names().allUses(template);
    Stream<Node> redeclared =
        Stream.concat(
            fellows.stream()
                .filter(d -> Uses.typeArguments(d.name()).isEmpty())
                .flatMap(d -> d.part(TYPE_PARAMETERS).stream()),
            uses.stream()
                .filter(use -> use.is(OWNER))
                .flatMap(use -> use.statement().child(TYPE_PARAMETERS).stream()));
    List<Node> calls =
        Stream.concat(uses.stream(), fellows.stream().map(Declaration::name))
            .flatMap(word -> Uses.typeArguments(word).stream())
            .toList();
    return Stream.of(new Parameters(source, with(own.get(), redeclared), calls));
  }

  private static Stream<Parameters> ofConstructors(Source source, Declaration type) {
    return Constructors.parameterLists(source, type)
        .map(
            list ->
                new Parameters(
                    source,
                    List.of(list),
                    source.names().allUses(type).stream()
                        .flatMap(use -> Constructors.arguments(source, use).stream())
                        .filter(call -> call.elements().size() <= list.elements().size())
                        .distinct()
                        .toList()));
  }

  private static List<Node> with(Node list, Stream<Node> others) {
    return Stream.concat(
            Stream.of(list),
            others.filter(other -> other.elements().size() == list.elements().size()))
        .distinct()
        .toList();
  }

  private Stream<Move> moves() {
    List<Node> parameters = Substitution.parameters(source, lists.get(0));
    String kind = lists.get(0).kind();
    List<Move> moves = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Node parameter = parameters.get(i);
      List<Node> fellows = at(i);
      List<Node> arguments = arguments(parameter, i);
      List<Node> uses =
          fellows.stream()
              .flatMap(fellow -> source.names().definedBy(fellow).stream())
              .flatMap(declaration -> source.names().uses(declaration).stream())
              .filter(use -> arguments.stream().noneMatch(argument -> argument.contains(use)))
              .toList();
      Rewriter stubbed = without(fellows, arguments);
      uses.forEach(use -> Uses.erase(stubbed, use));
      Move move =
          stubbed.move(uses.isEmpty() ? "unused " + kind : kind, Key.of("parameter", parameter));
      moves.add(move.likely(uses.isEmpty() ? 0.8 : 0.25));
      for (Node value : uses.isEmpty() ? List.<Node>of() : values(parameter, arguments)) {
        Rewriter passed = without(fellows, arguments);
        boolean compound = Substitution.isCompound(value);
        uses.stream()
            .map(Uses::withSigil)
            .forEach(
                use -> passed.replace(use, Substitution.fitted(source.text(value), compound, use)));
        if (Substitution.isPack(source, parameter)) {
          uses.stream()
              .flatMap(use -> Substitution.spread(use).stream())
              .forEach(dots -> passed.replace(dots, ""));
        }
        moves.add(passed.move("passed " + kind, Key.of("pass", parameter, value)));
      }
    }
    return moves.stream();
  }

  private List<Node> at(int position) {
    return lists.stream()
        .flatMap(list -> Substitution.parameters(source, list).stream().skip(position).limit(1))
        .toList();
  }

  private List<Node> arguments(Node parameter, int position) {
    return calls.stream()
        .flatMap(call -> Substitution.argument(source, call, parameter, position).stream())
        .toList();
  }

  /** What a parameter is given, or is by default, as far as that means the same in its place. */
  private List<Node> values(Node parameter, List<Node> arguments) {
    Set<String> seen = new HashSet<>();
    return Stream.concat(
            arguments.stream().map(Substitution::value),
            source.names().definedBy(parameter).stream().flatMap(d -> d.value().stream()))
        .filter(value -> isVisible(value, parameter) && seen.add(source.text(value)))
        .limit(2)
        .toList();
  }

  private boolean isVisible(Node value, Node place) {
    return source.tree().subtree(value).stream()
        .flatMap(word -> source.names().meanings(word).stream().limit(1))
        .allMatch(meaning -> source.names().isVisible(meaning, place));
  }

  private Rewriter without(List<Node> parameters, List<Node> arguments) {
    Rewriter rewriter = new Rewriter(source);
    calls.stream()
        .filter(
            call ->
                call.is(TYPE_ARGUMENTS)
                    && call.elements().isEmpty()
                    && lists.get(0).elements().size() == 1)
        .forEach(call -> rewriter.replace(call, ""));
    for (Node node : Stream.concat(parameters.stream(), arguments.stream()).toList()) {
      Node list = node.parent();
      boolean types = list.is(TYPE_PARAMETERS) || list.is(TYPE_ARGUMENTS);
      if (types && list.elements().size() == 1 && lists.get(0).elements().size() == 1) {
        // Angle brackets may not stay empty, nor the word that introduces them without them.
        Node from =
            list.sibling(-1)
                .filter(
                    word ->
                        !word.isNamed()
                            && (word.start() == list.parent().start() || word.is(SELECTOR)))
                .orElse(list);
        rewriter.replace(from.start(), list.end(), "");
      } else {
        rewriter.delete(node);
      }
    }
    return rewriter;
  }
}
