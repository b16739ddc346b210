package dev.ddmin.reduce.move;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Edit.Replacement;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Builds an edit from changes to nodes, and keeps the text around them well formed: separators go
 * with their elements, lines with their contents, and words are never joined.
 */
public final class Rewriter {
  private final Source source;
  private final Bytes text;
  private final Edit.Builder edit = new Edit.Builder();
  private final Set<Node> deleted = new LinkedHashSet<>();

  public Rewriter(Source source) {
    this.source = source;
    this.text = source.text();
  }

  Rewriter add(Edit other) {
    edit.add(other);
    return this;
  }

  /** The new text has one char for each byte, as {@link Source#text(Node)} gives it. */
  public Rewriter replace(int start, int end, String by) {
    edit.replace(start, end, Bytes.ofLatin1(by));
    return this;
  }

  public Rewriter replace(Node node, String by) {
    return replace(node.start(), node.end(), by);
  }

  /** Deletes an element of a list. */
  public Rewriter delete(Node element) {
    deleted.add(element);
    return this;
  }

  public Rewriter deleteAll(Collection<Node> elements) {
    deleted.addAll(elements);
    return this;
  }

  /** Puts the range from start up to end, which lies within the outer one, in its place. */
  public Rewriter hoist(int outerStart, int outerEnd, int start, int end) {
    edit.delete(outerStart, start).delete(end, outerEnd);
    if (source.language().layout().filter(Set.of("indent", "lines")::contains).isPresent()) {
      int surplus = column(start) - column(outerStart);
      for (int at = start; surplus > 0 && at + surplus < end; at++) {
        if (text.at(at) == '\n' && skipBlanks(at + 1, 1) > at + surplus) {
          edit.delete(at + 1, at + 1 + surplus);
        }
      }
    }
    return this;
  }

  /** The edit as a move of its own. */
  public Move move(String kind, Key key) {
    return Move.single(source, kind, key, edit());
  }

  public Edit edit() {
    Set<Node> filled = new LinkedHashSet<>();
    source.language().filler().ifPresent(filler -> fill(filler, filled));
    for (Node node : deleted) {
      if (!filled.contains(node)) {
        cut(node);
      }
    }
    return keepWordsApart(edit.build().replacements());
  }

  private void fill(String filler, Set<Node> filled) {
    for (Node list :
        deleted.stream().filter(Node::isStatement).map(Node::parent).distinct().toList()) {
      List<Node> code =
          list.elements().stream().filter(e -> !e.kind().contains("comment")).toList();
      if (!list.isRoot()
          && !code.isEmpty()
          && deleted.containsAll(code)
          && !list.kind().equals("command")) {
        filled.add(code.get(0));
        replace(code.get(0), filler);
      }
    }
  }

  private void cut(Node node) {
    Optional<Node> separator =
        node.sibling(1)
            .filter(next -> !next.isNamed())
            .filter(
                next -> next.kind().equals(",") || (node.isStatement() && next.kind().equals(";")));
    int start = node.start();
    int end = skipBlanks(separator.orElse(node).end(), 1);
    int lineStart = skipBlanks(start - 1, -1) + 1;
    if (lineStart == 0 || text.at(lineStart - 1) == '\n') {
      int next = end < text.length() && text.at(end) == '\r' ? end + 1 : end;
      if (next == text.length() || text.at(next) == '\n') {
        start = lineStart;
        end = Math.min(next + 1, text.length());
      }
    }
    edit.delete(start, end);
    if (separator.isEmpty()) {
      commaBefore(node).ifPresent(comma -> edit.delete(comma.start(), comma.end()));
    }
  }

  /** The comma that would be left hanging when the last elements go. */
  private Optional<Node> commaBefore(Node last) {
    Optional<Node> comma = last.sibling(-1).filter(node -> node.kind().equals(","));
    while (comma.flatMap(node -> node.sibling(-1)).filter(deleted::contains).isPresent()) {
      comma = comma.flatMap(node -> node.sibling(-2)).filter(node -> node.kind().equals(","));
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

  private int column(int offset) {
    int at = offset;
    while (at > 0 && offset - at < 1000 && text.at(at - 1) != '\n') {
      at--;
    }
    return offset - at;
  }

  /** The first offset from this one, in this direction, that holds no space or tab. */
  private int skipBlanks(int from, int step) {
    int at = from;
    while (at >= 0 && at < text.length() && (text.at(at) == ' ' || text.at(at) == '\t')) {
      at += step;
    }
    return at;
  }
}
