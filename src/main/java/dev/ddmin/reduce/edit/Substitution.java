package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.ELLIPSIS;
import static dev.ddmin.syntax.Category.INDEX;
import static dev.ddmin.syntax.Category.LABEL;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.OPERATION;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.RECEIVER;
import static dev.ddmin.syntax.Category.SELECTOR;
import static dev.ddmin.syntax.Category.TYPE_PARAMETERS;

import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Copies text with arguments in the place of parameters. */
final class Substitution {
  private record Argument(String text, boolean compound, boolean pack) {}

  private final Source source;
  private final Map<Node, Argument> arguments = new HashMap<>();
  private Optional<Argument> self = Optional.empty();
  // Members that a copied member names alone need their object or class in front elsewhere.
  private Optional<Node> members = Optional.empty();
  private String qualifier = "";

  Substitution(Source source) {
    this.source = source;
  }

  /** The parameters of a list, one for each argument of a call. */
  static List<Node> parameters(Source source, Node list) {
    return list.elements().stream()
        .flatMap(
            each ->
                each.is(PARAMETERS) && !each.elements().isEmpty()
                    ? each.elements().stream()
                    : Stream.of(each))
        .filter(each -> !each.is(COMMENT) && !Uses.isSelf(source, each))
        .toList();
  }

  /** The element of a call that a parameter gets: the one with its label, or that in its place. */
  static Optional<Node> argument(Source source, Node call, Node parameter, int position) {
    Optional<String> name =
        source.names().definedBy(parameter).stream().findFirst().map(d -> source.text(d.name()));
    List<Node> given = call.elements().stream().filter(each -> !each.is(COMMENT)).toList();
    return given.stream()
        .filter(each -> name.isPresent() && each.child(LABEL).map(source::text).equals(name))
        .findFirst()
        .or(() -> given.stream().skip(position).findFirst().filter(a -> a.child(LABEL).isEmpty()));
  }

  /** Whether a parameter takes all the arguments that are left. */
  static boolean isPack(Source source, Node parameter) {
    return source.tree().subtree(parameter).stream().anyMatch(node -> node.is(ELLIPSIS));
  }

  /** The dots that spread the pack which this word names. */
  static Optional<Node> spread(Node word) {
    return Stream.concat(Stream.of(word), word.ancestors())
        .takeWhile(node -> !node.isStatement())
        .flatMap(node -> node.sibling(1).or(() -> node.sibling(-1)).stream())
        .filter(next -> next.is(ELLIPSIS))
        .findFirst();
  }

  /** An argument without its label. */
  static Node value(Node argument) {
    List<Node> parts = argument.children();
    return argument.child(LABEL).isPresent() ? parts.get(parts.size() - 1) : argument;
  }

  /** Binds all that one use of a definition passes to it: types, values and its object. */
  Substitution at(Declaration definition, Node use) {
    definition.functionPart(PARAMETERS).ifPresent(list -> bind(list, Uses.arguments(use)));
    return ofObject(definition, use);
  }

  /** As {@link #at}, without the values. */
  Substitution ofObject(Declaration definition, Node use) {
    definition.part(TYPE_PARAMETERS).ifPresent(list -> bind(list, Uses.typeArguments(use)));
    Optional<Node> receiver = Uses.receiver(use);
    receiver.ifPresent(
        object ->
            on(object, definition.node().parent(), source.text(Uses.selector(use).orElseThrow())));
    definition
        .part(RECEIVER)
        .ifPresent(list -> receiver.ifPresent(object -> bindAll(list, object)));
    // In "A<int>::b", the class gets its arguments from what b is selected from.
    source
        .names()
        .owner(definition.node())
        .flatMap(owner -> owner.part(TYPE_PARAMETERS))
        .ifPresent(
            list ->
                receiver
                    .map(Uses::word)
                    .flatMap(Uses::typeArguments)
                    .ifPresent(types -> bind(list, Optional.of(types))));
    return this;
  }

  /** Binds the object, or the class, whose member is copied out of these members. */
  Substitution on(Node object, Node body, String selector) {
    self = Optional.of(given(object));
    members = Optional.of(body).filter(list -> list.is(MEMBERS) && !Uses.isSelf(source, object));
    qualifier = source.text(object) + selector;
    return this;
  }

  String text(Node node) {
    return text(node, node);
  }

  /** From the start of one node to the end of a later sibling. */
  String text(Node first, Node last) {
    StringBuilder text = new StringBuilder();
    int at = first.start();
    Set<Node> spent = new HashSet<>();
    for (Node node : source.tree().between(first, last)) {
      Optional<Argument> argument = node.isLeaf() ? argumentFor(node) : Optional.empty();
      if (argument.isPresent() && node.start() >= at) {
        Node place = Uses.withSigil(node);
        text.append(source.text().latin1(at, place.start()));
        text.append(fitted(argument.get().text, argument.get().compound, place));
        at = node.end();
        if (argument.get().pack) {
          spread(node).ifPresent(spent::add);
        }
      } else if (spent.contains(node)) {
        text.append(source.text().latin1(at, node.start()));
        at = node.end();
      }
    }
    return text.append(source.text().latin1(at, last.end())).toString();
  }

  /** A value as it has to be written in a place: in brackets, if both are operations. */
  static String fitted(String value, boolean compound, Node place) {
    Node outer = Uses.wrapped(place);
    boolean operand =
        outer.parent().is(OPERATION)
            && !outer.hasSibling(-1, INDEX)
            && !outer.hasSibling(-1, ASSIGN);
    return compound && operand ? "(" + value + ")" : value;
  }

  /** Whether it has an operator of its own, which binds less tightly than a dot does. */
  static boolean isCompound(Node value) {
    Node core = value.core();
    return core.is(OPERATION)
        && !core.isLeaf()
        && core.child(SELECTOR).isEmpty()
        && core.child(INDEX).isEmpty();
  }

  private Optional<Argument> argumentFor(Node word) {
    List<Declaration> meanings = source.names().meanings(word);
    return Optional.ofNullable(meanings.isEmpty() ? null : arguments.get(meanings.get(0).name()))
        .or(() -> self.filter(object -> Uses.isSelf(source, word)))
        .or(
            () ->
                members
                    .filter(body -> isBareMember(word, body))
                    .map(body -> new Argument(qualifier + source.text(word), false, false)));
  }

  private boolean isBareMember(Node word, Node body) {
    return !Names.isSelected(word)
        && source.names().meanings(word).stream()
            .limit(1)
            .anyMatch(meaning -> meaning.node().parent().equals(body));
  }

  Substitution bind(Node list, Optional<Node> call) {
    if (list.isLeaf()) {
      // A lone parameter without brackets is its own list.
      call.flatMap(given -> argument(source, given, list, 0))
          .ifPresent(value -> arguments.put(list, given(value)));
    }
    List<Node> parameters = parameters(source, list);
    for (int i = 0; i < parameters.size(); i++) {
      Node parameter = parameters.get(i);
      int position = i;
      for (Declaration declaration : source.names().definedBy(parameter)) {
        if (isPack(source, parameter) && call.isPresent()) {
          String rest =
              call.get().elements().stream()
                  .skip(i)
                  .map(source::text)
                  .collect(Collectors.joining(","));
          arguments.put(declaration.name(), new Argument(rest, false, true));
          continue;
        }
        call.flatMap(given -> argument(source, given, parameter, position))
            .map(Substitution::value)
            .map(this::given)
            .or(
                () ->
                    declaration
                        .value()
                        .map(usual -> new Argument(text(usual), isCompound(usual), false))
                        // Defaults that build on each other can double with each parameter.
                        .filter(usual -> usual.text().length() <= Inline.LONGEST))
            .ifPresent(argument -> arguments.put(declaration.name(), argument));
      }
    }
    return this;
  }

  private void bindAll(Node list, Node object) {
    source.tree().subtree(list).stream()
        .filter(source.names()::isDeclared)
        .forEach(name -> arguments.put(name, given(object)));
  }

  private Argument given(Node value) {
    return new Argument(source.text(value), isCompound(value), false);
  }
}
