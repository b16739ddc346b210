package dev.ddmin.reduce.edit;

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

/**
 * {@code typedef long T; T a;} to {@code long a;}: puts what a typedef, alias, variable, macro or
 * function stands for in the place of its uses, and deletes it.
 */
final class Inline {
  // Anything longer is reduced where it stands first.
  private static final int LONGEST = 2000;

  private final Source source;
  private final Declaration declaration;
  private final List<Node> uses;
  private final List<Move> moves = new ArrayList<>();

  private Inline(Source source, Declaration declaration) {
    this.source = source;
    this.declaration = declaration;
    this.uses = source.names().uses(declaration);
  }

  static Stream<Move> moves(Source source) {
    return source.names().declarations().stream()
        .filter(d -> d.defines() && d.node().length() <= LONGEST)
        .flatMap(d -> new Inline(source, d).all());
  }

  private Stream<Move> all() {
    if (!uses.isEmpty()) {
      value().ifPresent(this::inlineValue);
      part("body").ifPresent(this::inlineBody);
      part("type")
          .or(() -> part("result"))
          .or(() -> part("return_type"))
          .ifPresent(this::inlineType);
    }
    return moves.stream();
  }

  private Optional<Node> value() {
    boolean alias = declaration.name().parent().kind().matches("type_.*|alias_.*");
    return part("value").or(() -> part("right")).or(() -> part("type").filter(type -> alias));
  }

  /** The nearest node with this field beside the name or beside what encloses it. */
  private Optional<Node> part(String field) {
    return declaration
        .name()
        .ancestors()
        .takeWhile(declaration.node()::contains)
        .flatMap(node -> node.child(field).stream())
        .findFirst();
  }

  private void inlineValue(Node value) {
    Rewriter rewriter = without();
    for (Node use : uses) {
      Optional<Node> arguments = Uses.arguments(use).filter(list -> !parameters().isEmpty());
      if (arguments.isPresent()) {
        rewriter.replace(arguments.get().parent(), substituted(value, value, arguments.get()));
      } else {
        rewriter.replace(Uses.reference(use), source.text(value));
      }
    }
    add("value " + declaration.node().kind(), rewriter);
  }

  private void inlineBody(Node body) {
    Node type = declaration.name().parent();
    if (type.kind().endsWith("_specifier")) {
      // "struct s {...}; struct s x;" to "struct {...} x;"
      String keyword = source.text(type.children().get(0));
      add("type", without().replace(Uses.reference(uses.get(0)), keyword + source.text(body)));
      return;
    }
    List<Node> calls = uses.stream().flatMap(use -> Uses.arguments(use).stream()).toList();
    List<Node> statements =
        source.tree().subtree(body).stream()
            .filter(
                node -> node.isStatement() && node.parent().statement().equals(body.statement()))
            .toList();
    if (calls.size() < uses.size() || statements.isEmpty()) {
      return;
    }
    Node last = statements.get(statements.size() - 1);
    List<Node> returned = last.children().stream().filter(Node::isNamed).toList();
    if (statements.size() == 1 && (returned.size() == 1 || !last.kind().endsWith("statement"))) {
      Node result = last.kind().endsWith("statement") ? returned.get(0) : last;
      Rewriter rewriter = without();
      calls.forEach(call -> rewriter.replace(call.parent(), substituted(result, result, call)));
      add("result", rewriter);
    }
    if (calls.size() == 1) {
      Node call = calls.get(0);
      add("body", without().replace(call.statement(), substituted(statements.get(0), last, call)));
    }
  }

  /** {@code long f(); g(f())} to {@code g((long)0)}: often only the type of a use matters. */
  private void inlineType(Node type) {
    if (type.contains(declaration.name()) || declaration.name().kind().contains("type")) {
      return;
    }
    long pointers =
        declaration
            .name()
            .ancestors()
            .takeWhile(declaration.node()::contains)
            .filter(node -> node.kind().equals("pointer_declarator"))
            .count();
    String name = source.text(type).replaceFirst("^:\\s*", "") + "*".repeat((int) pointers);
    for (String template : source.language().typedValues()) {
      Rewriter rewriter = declaration.isParameter() ? new Rewriter(source) : without();
      for (Node use : uses) {
        Node value = Uses.arguments(use).map(Node::parent).orElse(Uses.reference(use));
        rewriter.replace(value, template.replace("TYPE", name));
      }
      add(template, rewriter);
    }
  }

  /** The text from one node to another, with the arguments in place of the parameters. */
  private String substituted(Node first, Node last, Node arguments) {
    List<String> parameters = parameters();
    List<Node> values = arguments.elements();
    StringBuilder text = new StringBuilder();
    int at = first.start();
    for (Node word : source.tree().subtree(declaration.node())) {
      int position = word.isLeaf() ? parameters.indexOf(source.text(word)) : -1;
      if (position >= 0
          && position < values.size()
          && word.start() >= at
          && word.end() <= last.end()) {
        text.append(source.text().latin1(at, word.start()))
            .append(source.text(values.get(position)));
        at = word.end();
      }
    }
    return text.append(source.text().latin1(at, last.end())).toString();
  }

  private List<String> parameters() {
    Optional<Node> list = part("parameters");
    return source.names().declarations().stream()
        .filter(d -> list.isPresent() && d.node().parent().equals(list.get()))
        .map(d -> source.text(d.name()))
        .toList();
  }

  private Rewriter without() {
    return new Rewriter(source).delete(declaration.node());
  }

  private void add(String kind, Rewriter rewriter) {
    moves.add(rewriter.move(kind, Key.of("inline " + kind, declaration.name())));
  }
}
