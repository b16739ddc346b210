package dev.ddmin.syntax;

import dev.ddmin.input.Edit;
import dev.ddmin.input.Sorted;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an edit does to the names of a text. */
public record Dependencies(Tree tree, Names names) {
  /** The declarations whose names an edit removes. */
  private Stream<Declaration> removed(Edit edit) {
    Predicate<Node> written = writtenBy(edit);
    return edit.replacements().stream()
        .flatMap(r -> declaredIn(r).stream())
        .filter(declaration -> !written.test(declaration.name()));
  }

  /** Those of them that can be named from elsewhere. */
  public Stream<Declaration> exported(Edit edit) {
    return removed(edit)
        .filter(declaration -> declaration.defines() && !declaration.isParameter())
        .filter(
            declaration -> {
              Node around = declaration.node().statement().parent().statement();
              return around.isRoot()
                  || names.isOpen(around)
                  || !edit.covers(around.start(), around.end());
            });
  }

  /** The uses that an edit leaves while it removes the last declaration of their name. */
  public Stream<Node> dangling(Edit edit, Predicate<Node> goneBefore) {
    Predicate<Node> gone = goneBefore.or(node -> edit.covers(node.start(), node.end()));
    return removed(edit)
        .flatMap(declaration -> names.symbols(declaration).stream())
        .distinct()
        .filter(symbol -> symbol.declarations.stream().map(Declaration::name).allMatch(gone))
        .flatMap(symbol -> symbol.uses.stream().filter(gone.negate()));
  }

  /** The declarations that an edit leaves while it removes the last use of their name. */
  public Stream<Declaration> orphaned(Edit edit, Predicate<Node> goneBefore) {
    Predicate<Node> gone = goneBefore.or(node -> edit.covers(node.start(), node.end()));
    return edit.replacements().stream()
        .flatMap(r -> Sorted.between(names.words(), Node::start, r.start(), r.end()).stream())
        .filter(writtenBy(edit).negate())
        .flatMap(word -> names.symbol(word).stream())
        .distinct()
        .filter(symbol -> symbol.uses.stream().allMatch(gone))
        .flatMap(symbol -> symbol.declarations.stream())
        .filter(declaration -> !gone.test(declaration.name()));
  }

  private Predicate<Node> writtenBy(Edit edit) {
    var words =
        edit.replacements().stream()
            .filter(r -> !r.text().isEmpty())
            .flatMap(r -> Lexer.words(r.text(), tree.language()).stream())
            .collect(Collectors.toSet());
    return word -> !words.isEmpty() && words.contains(tree.text(word));
  }

  private List<Declaration> declaredIn(Edit.Replacement range) {
    return Sorted.between(names.declarations(), d -> d.name().start(), range.start(), range.end());
  }
}
