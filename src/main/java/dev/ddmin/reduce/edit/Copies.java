package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.EXPRESSION;
import static dev.ddmin.syntax.Category.UNPARSED;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Batch;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code f(a + b) == g(a + b)} to {@code f(a) == g(a)}: makes the same move in every copy of a
 * piece of text. Copies may differ in white space, and need not parse alike.
 */
final class Copies {
  // Each piece is looked for in all the text.
  private static final int SMALL_TEXT = 1 << 13;
  // Large copies may be what keeps a text from getting small. Only their large pieces are tried.
  private static final int LARGEST_TEXT = 1 << 16;
  private static final int LARGE_PIECES = 32;
  // Copies of this size that are an eighth of the text are hardly there by chance.
  private static final int LARGE = 24;
  // Without a grammar, up to so many tokens in a row go together.
  private static final int LONGEST_RUN = 6;

  private final Source source;
  private final DenseText dense;
  private final Set<String> seen = new HashSet<>();
  private final List<Move> moves = new ArrayList<>();

  private Copies(Source source) {
    this.source = source;
    this.dense = new DenseText(source.text());
  }

  /** Within large copies. */
  static Stream<Move> large(Source source, int grain) {
    int least = isSmall(source) ? grain : Math.max(grain, source.size() / LARGE_PIECES);
    return source.text().length() > LARGEST_TEXT ? Stream.empty() : moves(source, least, true);
  }

  /** Within all others. It waits until the text is small, for real code repeats itself. */
  static Stream<Move> small(Source source, int grain) {
    return isSmall(source) ? moves(source, grain, false) : Stream.empty();
  }

  private static boolean isSmall(Source source) {
    return source.text().length() <= SMALL_TEXT;
  }

  private static Stream<Move> moves(Source source, int grain, boolean large) {
    Copies copies = new Copies(source);
    int largeUntil = 0;
    for (Node node : source.tree().nodes()) {
      if (node.start() >= largeUntil && copies.isLarge(node)) {
        largeUntil = node.end();
      }
      if (!node.isLeaf() && (node.start() < largeUntil) == large && source.size(node) >= grain) {
        copies.offer(node, large);
      }
    }
    return copies.moves.stream();
  }

  private boolean isLarge(Node node) {
    int size = source.size(node);
    return size >= Math.max(LARGE, source.size() / 8)
        && 2 * size <= source.size()
        && dense.places(node.span()).size() > 1;
  }

  private void offer(Node node, boolean large) {
    if (node.is(UNPARSED) && isSmall(source)) {
      runs(node);
    }
    boolean suits = large || node.is(EXPRESSION) || node.parent().is(EXPRESSION);
    List<Integer> places = suits ? firstSeen("node", node.span()) : List.of();
    if (places.size() > 1) {
      Stream.of(
              Hoists.moves(source, node),
              Stubs.moves(source, node).limit(1),
              large ? Trims.moves(source, node) : Stream.<Move>empty(),
              node.elements().stream().map(this::deleting))
          .flatMap(some -> some)
          .forEach(move -> mirror(move, node.span(), places));
    }
  }

  private Move deleting(Node element) {
    return new Rewriter(source).delete(element).move("", Key.of("delete", element));
  }

  /** Tokens in a row, with the one before or after them: no grammar says where a copy starts. */
  private void runs(Node list) {
    List<Node> parts = list.children();
    for (int from = 0; from < parts.size(); from++) {
      boolean repeated = true;
      for (int to = from + 1; repeated && to <= from + LONGEST_RUN && to < parts.size(); to++) {
        Span piece = new Span(parts.get(from).start(), parts.get(to).end());
        repeated = parts.get(to).isElement() && dense.places(piece).size() > 1;
        List<Integer> places =
            repeated && parts.get(from).isElement() ? firstSeen("run", piece) : List.of();
        if (places.size() > 1) {
          mirror(cut(parts.get(from).end(), piece.end(), to - from), piece, places);
          if (from == 0
              || dense.places(new Span(parts.get(from - 1).start(), piece.end())).size()
                  < places.size()) {
            mirror(cut(piece.start(), parts.get(to).start(), to - from), piece, places);
          }
        }
      }
    }
  }

  private static Move cut(int start, int end, int tokens) {
    return new Move("run " + tokens, Key.of("delete", start, end), Edit.delete(start, end));
  }

  private List<Integer> firstSeen(String use, Span piece) {
    return seen.add(use + dense.of(piece)) ? dense.places(piece) : List.of();
  }

  private void mirror(Move move, Span piece, List<Integer> places) {
    int first = dense.index(piece.start());
    Edit.Builder edit = new Edit.Builder();
    for (Edit.Replacement r : Batch.of(source, Edit.NONE, List.of(move)).replacements()) {
      int from = dense.index(r.start()) - first;
      int to = dense.index(r.end()) - first;
      if (from < 0 || to > dense.index(piece.end()) - first) {
        return;
      }
      for (int place : from < to ? places : List.<Integer>of()) {
        int start =
            widened(dense.offset(place + from) - 1, dense.offset(first + from) - 1, r.start() - 1);
        int end =
            widened(dense.offset(place + to - 1) + 1, dense.offset(first + to - 1) + 1, r.end());
        edit.replace(start + 1, end, r.text());
      }
    }
    Key key = new Key("copies " + move.key().action(), move.key().place(), move.key().other());
    moves.add(new Move(move.kind(), key, edit.build()));
  }

  /** An offset in a copy, moved over the same white space as lies between two in the model. */
  private int widened(int offset, int from, int to) {
    Bytes text = source.text();
    int step = Integer.signum(to - from);
    int at = offset;
    for (int model = from; model != to && at >= 0 && at < text.length(); model += step) {
      at += text.at(at) == text.at(model) ? step : 0;
    }
    return at;
  }
}
