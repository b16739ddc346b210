package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.BODY;
import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.GLOBAL;
import static dev.ddmin.syntax.Category.HOISTED;
import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.POINTER;
import static dev.ddmin.syntax.Category.REFERENCE;
import static dev.ddmin.syntax.Category.TYPE;
import static dev.ddmin.syntax.Category.TYPED;

import dev.ddmin.input.Sorted;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code typedef long T; T a;} to {@code long a;}: puts what a typedef, alias, variable, concept or
 * macro stands for in the place of its uses.
 */
final class Inline {
  // Anything longer is reduced where it stands first.
  static final int LONGEST = 2000;
  private static final int MOST_MEANINGS = 3;

  private Inline() {}

  /** All uses at once, and the definition goes. */
  static Stream<Move> moves(Source source, Declaration definition) {
    if (definition.node().length() > LONGEST || !source.names().isUsed(definition)) {
      return Stream.empty();
    }
    List<Node> uses = reached(source, definition);
    return Stream.concat(
        Stream.concat(values(source, definition, uses), type(source, definition, uses)),
        instances(source, definition, uses));
  }

  /** {@code f(A<long>::type)} to {@code f(long)}: one use, whatever becomes of the others. */
  static Stream<Move> singleUses(Source source, int grain) {
    return source.names().words().stream()
        .filter(word -> !source.names().meanings(word).isEmpty())
        .filter(
            word ->
                source.weight(Uses.reference(word)) >= grain
                    && !Uses.isAssigned(Uses.reference(word)))
        .flatMap(
            word ->
                likelyMeanings(source, word).stream()
                    .filter(meaning -> meaning.defines() && !meaning.node().contains(word))
                    .filter(
                        meaning ->
                            meaning.value().filter(v -> v.length() <= LONGEST / 10).isPresent())
                    .map(
                        meaning ->
                            put(source, new Rewriter(source), meaning, word)
                                .move(
                                    meaning.node().kind(),
                                    Key.of("resolve", word, meaning.name()))));
  }

  /** Of many members of one name, those of the class that is named in front. */
  private static List<Declaration> likelyMeanings(Source source, Node word) {
    List<Declaration> all = source.names().meanings(word);
    Set<Node> classes =
        Uses.receiver(word).map(Uses::word).stream()
            .flatMap(name -> source.names().meanings(name).stream())
            .flatMap(type -> type.part(MEMBERS).stream())
            .collect(Collectors.toSet());
    List<Declaration> chosen =
        classes.isEmpty()
            ? all
            : all.stream().filter(d -> classes.contains(d.node().parent())).toList();
    return chosen.size() <= MOST_MEANINGS ? chosen : List.of();
  }

  /** The uses of a variable that is set several times are those up to the next time. */
  private static List<Node> reached(Source source, Declaration definition) {
    if (!definition.name().is(HOISTED) && !definition.name().is(GLOBAL)) {
      return source.names().uses(definition);
    }
    List<Declaration> all = source.names().namesakes(definition);
    int index = Sorted.firstFrom(all, d -> d.name().start(), definition.name().start());
    int from = index == 0 ? 0 : definition.node().end();
    int to = index + 1 < all.size() ? all.get(index + 1).node().end() : Integer.MAX_VALUE;
    return source.names().uses(definition, from, Math.max(from, to));
  }

  private static Stream<Move> values(Source source, Declaration definition, List<Node> uses) {
    if (definition.value().isEmpty()
        || uses.isEmpty()
        || uses.stream().map(Uses::reference).anyMatch(Uses::isAssigned)) {
      return Stream.empty();
    }
    Rewriter rewriter = new Rewriter(source).delete(definition.node());
    uses.forEach(use -> put(source, rewriter, definition, use));
    return Stream.of(move(rewriter, "value " + definition.node().kind(), definition));
  }

  private static Rewriter put(Source source, Rewriter rewriter, Declaration definition, Node use) {
    Node value = definition.value().orElseThrow();
    // A macro takes its arguments along. A function that is a variable's value does not.
    Optional<Node> call =
        Uses.arguments(use).filter(list -> definition.part(PARAMETERS).isPresent());
    Node place = call.map(Node::parent).orElse(Uses.reference(use));
    String text =
        value.child(BODY).isPresent()
            ? source.text(value)
            : new Substitution(source).at(definition, use).text(value);
    boolean needsBrackets = Substitution.isCompound(value);
    return rewriter.replace(
        place,
        value.is(TYPE) && !value.is(EXPRESSION)
            ? text + stars(definition)
            : value.child(BODY).isPresent() && Uses.arguments(use).isPresent()
                ? "(" + text + ")"
                : Substitution.fitted(
                    text + (definition.name().is(TYPE) ? stars(definition) : ""),
                    needsBrackets,
                    place));
  }

  /** {@code struct s {...}; struct s x;} to {@code struct {...} x;}. */
  private static Stream<Move> type(Source source, Declaration definition, List<Node> uses) {
    Node type = definition.name().parent();
    Optional<Node> body = type.child(MEMBERS);
    if (!type.is(REFERENCE) || body.isEmpty() || uses.size() != 1) {
      return Stream.empty();
    }
    String nameless =
        source.text().latin1(type.start(), definition.name().start()).strip()
            + source.text().latin1(definition.name().end(), type.end()).strip();
    Rewriter rewriter = new Rewriter(source).delete(definition.node());
    return Stream.of(
        move(rewriter.replace(Uses.reference(uses.get(0)), nameless), "type", definition));
  }

  /** {@code long f(); g(f())} to {@code g((long)0)}: often only the type of a use matters. */
  private static Stream<Move> instances(Source source, Declaration definition, List<Node> uses) {
    Optional<Node> type = definition.part(TYPED).filter(node -> !definition.name().is(TYPE));
    if (type.isEmpty()
        || uses.isEmpty()
        || definition.part(BODY).filter(source.findings().needed()::anyIn).isPresent()) {
      return Stream.empty();
    }
    String name = Members.typeText(source, type.get()) + stars(definition);
    return source.language().instances().stream()
        .map(
            template -> {
              Rewriter rewriter = new Rewriter(source).delete(definition.node());
              for (Node use : uses) {
                Node value = Uses.arguments(use).map(Node::parent).orElse(Uses.reference(use));
                rewriter.replace(value, template.replace("TYPE", name));
              }
              return move(rewriter, template, definition).likely(0.2);
            });
  }

  static String stars(Declaration definition) {
    long pointers =
        definition
            .name()
            .ancestors()
            .takeWhile(definition.node()::contains)
            .filter(node -> node.is(POINTER))
            .count();
    return "*".repeat((int) pointers);
  }

  private static Move move(Rewriter rewriter, String kind, Declaration definition) {
    return rewriter.move(kind, Key.of("inline " + kind, definition.name()));
  }
}
