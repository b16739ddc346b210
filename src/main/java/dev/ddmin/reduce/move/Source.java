package dev.ddmin.reduce.move;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key.Span;
import dev.ddmin.syntax.Dependencies;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Tree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One version of the text, and what can be known of it. Each fact is worked out on first use. */
public final class Source {
  private static final int BLOCK = 64;

  // Parsing each candidate of a longer text would take more time than most oracles do.
  private static final int CHECKED_BYTES = 1 << 15;

  private final Bytes text;
  private final Parser parser;
  private final Function<Bytes, BitSet> findKept;
  private final BitSet kept;
  private final NavigableMap<Integer, Integer> needed = new TreeMap<>();
  private final Map<Pass, List<Move>> moves = new HashMap<>();
  private final Map<Edit, Boolean> breaks = new HashMap<>();
  private @Nullable Tree tree;
  private @Nullable Names names;
  private @Nullable Dependencies dependencies;
  private int @Nullable [] inkBeforeBlock;

  /** The needed statements are those that could not be deleted when this version was made. */
  public Source(Bytes text, Parser parser, Function<Bytes, BitSet> findKept, List<Span> needed) {
    this.findKept = findKept;
    this.kept = findKept.apply(text);
    this.text = text;
    this.parser = parser;
    needed.forEach(span -> this.needed.merge(span.start(), span.end(), Math::min));
  }

  public Source with(Bytes edited, List<Span> needed) {
    return new Source(edited, parser, findKept, needed);
  }

  /** Whether a needed statement lies in this node. */
  public boolean holdsNeeded(Node node) {
    return needed.subMap(node.start(), node.end()).values().stream()
        .anyMatch(end -> end <= node.end());
  }

  public Bytes text() {
    return text;
  }

  public String text(Node node) {
    return text.latin1(node.start(), node.end());
  }

  public Language language() {
    return parser.language();
  }

  public Tree tree() {
    if (tree == null) {
      tree = parser.parse(text);
    }
    return tree;
  }

  public Names names() {
    if (names == null) {
      names = new Names(tree());
    }
    return names;
  }

  public Dependencies dependencies() {
    if (dependencies == null) {
      dependencies = new Dependencies(tree(), names());
    }
    return dependencies;
  }

  public List<Move> moves(Pass pass) {
    return moves.computeIfAbsent(pass, p -> p.moves().apply(this).filter(this::isAllowed).toList());
  }

  /** Whether the user wants something in this range kept. */
  public boolean isKept(int start, int end) {
    return !kept.isEmpty() && !kept.get(start, end).isEmpty();
  }

  private boolean isAllowed(Move move) {
    return kept.isEmpty()
        || move.parts().size() > 1
        || move.edit(new BitSet()).replacements().stream()
            .noneMatch(r -> isKept(r.start(), r.end()));
  }

  /** Whether the grammar finds more errors after this edit than before. */
  public boolean breaksSyntax(Edit edit) {
    if (tree().errors().isEmpty() || text.length() > CHECKED_BYTES) {
      return false;
    }
    int before = tree().errors().getAsInt();
    return breaks.computeIfAbsent(edit, e -> parser.countErrors(e.apply(text)).orElse(0) > before);
  }

  /** The bytes other than white space. Every edit but the layout lowers this, so searches end. */
  public int ink() {
    return inkBefore(text.length());
  }

  public int ink(Node node) {
    return inkBefore(node.end()) - inkBefore(node.start());
  }

  /** By how much an edit lowers the ink. */
  public int gain(Edit edit) {
    int gain = 0;
    for (Edit.Replacement r : edit.replacements()) {
      gain += inkBefore(r.end()) - inkBefore(r.start()) - ink(r.text());
    }
    return gain;
  }

  private int inkBefore(int offset) {
    if (inkBeforeBlock == null) {
      inkBeforeBlock = new int[text.length() / BLOCK + 1];
      for (int i = 1; i < inkBeforeBlock.length; i++) {
        inkBeforeBlock[i] = inkBeforeBlock[i - 1] + count(text, (i - 1) * BLOCK, i * BLOCK);
      }
    }
    return inkBeforeBlock[offset / BLOCK] + count(text, offset - offset % BLOCK, offset);
  }

  public static int ink(Bytes bytes) {
    return count(bytes, 0, bytes.length());
  }

  private static int count(Bytes bytes, int start, int end) {
    int ink = 0;
    for (int at = start; at < end; at++) {
      ink += Unit.isBlank(bytes.at(at)) ? 0 : 1;
    }
    return ink;
  }
}
