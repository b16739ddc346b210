package dev.ddmin.reduce.move;

import static dev.ddmin.syntax.Category.ASSIGN;
import static dev.ddmin.syntax.Category.BASE;
import static dev.ddmin.syntax.Category.COMMA;
import static dev.ddmin.syntax.Category.COMMENT;
import static dev.ddmin.syntax.Category.IMPORT;
import static dev.ddmin.syntax.Category.NONEMPTY;
import static dev.ddmin.syntax.Category.PREFIX;
import static dev.ddmin.syntax.Category.PROLOGUE;
import static dev.ddmin.syntax.Category.SEQUENCE;
import static dev.ddmin.syntax.Category.TERMINATOR;
import static dev.ddmin.syntax.Category.UNFILLED;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Edit.Replacement;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Makes one edit of several moves, and keeps the text around them well formed: separators go with
 * their elements, lines with their contents, and words are never joined.
 */
public final class Batch {
  private static final int LONGEST_CHAIN = 8;

  private final Source source;
  private final Bytes text;
  private final Edit earlier;
  private final Edit.Builder replaced = new Edit.Builder();
  private final Set<Node> deleted = new LinkedHashSet<>();

  private Batch(Source source, Edit earlier) {
    this.source = source;
    this.text = source.text();
    this.earlier = earlier;
  }

  /** The edit that makes these moves, beside an earlier edit of the same text. */
  public static Edit of(Source source, Edit earlier, List<Move> moves) {
    Batch batch = new Batch(source, earlier);
    for (Move move : moves) {
      batch.replaced.add(move.replaced());
      move.deleted().forEach(batch::delete);
    }
    Edit edit = batch.edit();
    for (int i = 0; i < LONGEST_CHAIN && batch.removeOrphans(edit); i++) {
      edit = batch.edit();
    }
    return edit;
  }

  private void delete(Node element) {
    deleted.add(element);
    element.partner().ifPresent(deleted::add);
  }

  /** Where an unused import or variable is an error, it goes with its last use. */
  private boolean removeOrphans(Edit edit) {
    if (!source.language().forbidsUnused()) {
      return false;
    }
    List<Declaration> orphans =
        source.dependencies().orphaned(edit, this::wasGone).filter(this::mustBeUsed).toList();
    Set<Node> names = orphans.stream().map(Declaration::name).collect(Collectors.toSet());
    for (Declaration orphan : orphans) {
      Node list = orphan.name().parent();
      if (orphan.defines() && list.elements().size() < 2) {
        delete(orphan.node());
      } else if (!orphan.defines()
          && list.hasSibling(1, ASSIGN)
          && list.children().stream()
              .filter(source.names()::isDeclared)
              .allMatch(names::contains)) {
        replaced.delete(list.start(), list.sibling(1).orElseThrow().end());
      } else {
        replaced.replace(orphan.name().start(), orphan.name().end(), Bytes.utf8("_"));
      }
    }
    return !orphans.isEmpty();
  }

  private boolean mustBeUsed(Declaration declaration) {
    Node statement = declaration.node().statement();
    return statement.is(IMPORT)
        || !(statement.parent().isRoot()
            || declaration.isParameter()
            || source.names().isMember(declaration));
  }

  private Edit edit() {
    Edit.Builder edit = new Edit.Builder().add(replaced.build());
    for (Node list :
        emptiedLists(
            list ->
                !list.isBracketed()
                    && !list.elements().isEmpty()
                    && list.elements().get(0).is(BASE))) {
      edit.delete(list.start(), list.end());
    }
    for (Node list : emptiedLists(list -> list.is(NONEMPTY))) {
      if (list.is(PROLOGUE)) {
        edit.delete(list.start(), list.end());
      } else {
        deleted.add(list.element());
      }
    }
    Set<Node> filled = new HashSet<>();
    Optional<Bytes> filler = source.language().filler().map(Bytes::ofLatin1);
    for (Node list : emptiedLists(list -> filler.isPresent() && needsFiller(list))) {
      Optional<Node> first =
          list.elements().stream()
              .filter(e -> deleted.contains(e) && e.isStatement() && !e.is(COMMENT))
              .findFirst();
      first.ifPresent(filled::add);
      first.ifPresent(node -> edit.replace(node.start(), node.end(), filler.orElseThrow()));
    }
    for (Node node : deleted) {
      if (!filled.contains(node)) {
        cut(node, edit);
      }
    }
    return keepWordsApart(edit.build().replacements());
  }

  private static boolean needsFiller(Node list) {
    return list.is(SEQUENCE) && !list.isRoot() && !list.is(UNFILLED);
  }

  private List<Node> emptiedLists(Predicate<Node> chosen) {
    return deleted.stream()
        .map(Node::parent)
        .filter(chosen)
        .distinct()
        .filter(
            list ->
                list.elements().stream()
                    .allMatch(
                        e -> e.is(COMMENT) || isGone(e) || (list.is(SEQUENCE) && !e.isStatement())))
        .toList();
  }

  private boolean isGone(Node node) {
    return deleted.contains(node) || wasGone(node);
  }

  private boolean wasGone(Node node) {
    return earlier.covers(node.start(), node.end());
  }

  private void cut(Node node, Edit.Builder edit) {
    // A comment has no separator or prefix of its own.
    boolean plain = node.is(COMMENT) || node.is(PREFIX);
    Optional<Node> separator =
        node.sibling(1)
            .filter(next -> !plain && !next.isNamed() && !wasGone(next))
            .filter(next -> next.is(COMMA) || (node.isStatement() && next.is(TERMINATOR)));
    int start = (plain ? node : withPrefixes(node)).start();
    int end = skipSpaces(text, separator.orElse(node).end(), 1);
    int lineStart = skipSpaces(text, start - 1, -1) + 1;
    if (lineStart == 0 || text.at(lineStart - 1) == '\n') {
      int next = end < text.length() && text.at(end) == '\r' ? end + 1 : end;
      if (next == text.length() || text.at(next) == '\n') {
        start = lineStart;
        end = afterBlankLines(next);
      }
    }
    edit.delete(start, end);
    if (separator.isEmpty() && !plain) {
      commaBefore(node).ifPresent(comma -> edit.delete(comma.start(), comma.end()));
    }
  }

  /** The first of the modifiers and attributes in front of an element, else the element. */
  private static Node withPrefixes(Node element) {
    Node first = element;
    for (int back = -1;
        element.hasSibling(back, PREFIX) || element.hasSibling(back, COMMENT);
        back--) {
      first = element.hasSibling(back, PREFIX) ? element.sibling(back).orElseThrow() : first;
    }
    return first;
  }

  /** The start of the first line with something in it, from the end of a line on. */
  private int afterBlankLines(int lineEnd) {
    int next = Math.min(lineEnd + 1, text.length());
    for (int at = next; at < text.length() && " \t\r\n".indexOf(text.at(at)) >= 0; at++) {
      next = text.at(at) == '\n' ? at + 1 : next;
    }
    return next;
  }

  /** The comma that would be left hanging when the last elements go. */
  private Optional<Node> commaBefore(Node last) {
    Optional<Node> comma = withPrefixes(last).sibling(-1).filter(node -> node.is(COMMA));
    while (comma.flatMap(node -> node.sibling(-1)).filter(this::isGone).isPresent()) {
      comma =
          comma
              .flatMap(node -> node.sibling(-1))
              .flatMap(node -> withPrefixes(node).sibling(-1))
              .filter(node -> node.is(COMMA));
    }
    return comma;
  }

  private Edit keepWordsApart(List<Replacement> replacements) {
    List<Replacement> result = new ArrayList<>();
    for (int i = 0; i < replacements.size(); i++) {
      int start = replacements.get(i).start();
      StringBuilder by = new StringBuilder(latin1(replacements.get(i)));
      while (i + 1 < replacements.size()
          && replacements.get(i + 1).start() == replacements.get(i).end()) {
        by.append(latin1(replacements.get(++i)));
      }
      int end = replacements.get(i).end();
      // An edit within a word means to leave one word.
      boolean before = isWord(start - 1) && !isWord(start);
      boolean after = isWord(end) && !isWord(end - 1);
      if (by.isEmpty()
          ? isWord(start - 1) && isWord(end) && (before || after)
          : before && Unit.isWord(by.charAt(0))) {
        by.insert(0, ' ');
      }
      if (after && !by.isEmpty() && Unit.isWord(by.charAt(by.length() - 1))) {
        by.append(' ');
      }
      result.add(new Replacement(start, end, Bytes.ofLatin1(by.toString())));
    }
    return new Edit(result);
  }

  private static String latin1(Replacement replacement) {
    return replacement.text().latin1(0, replacement.text().length());
  }

  private boolean isWord(int at) {
    return at >= 0 && at < text.length() && Unit.isWord(text.at(at));
  }

  /** The first offset from this one, in this direction, that holds no space or tab. */
  static int skipSpaces(Bytes text, int from, int step) {
    int at = from;
    while (at >= 0 && at < text.length() && (text.at(at) == ' ' || text.at(at) == '\t')) {
      at += step;
    }
    return at;
  }
}
