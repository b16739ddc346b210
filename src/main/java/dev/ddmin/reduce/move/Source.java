package dev.ddmin.reduce.move;

import static dev.ddmin.syntax.Category.MEMBERS;
import static dev.ddmin.syntax.Category.NOCODE;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Size;
import dev.ddmin.input.Sorted;
import dev.ddmin.syntax.Dependencies;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Names;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Retention;
import dev.ddmin.syntax.Tree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One version of the text, and what can be known of it. Each fact is worked out on first use. */
public final class Source {
  private static final int BLOCK = 16;
  // Parsing each candidate of a longer text would take more time than most oracles do.
  private static final int CHECKED_BYTES = 1 << 13;

  /** What follows from the text alone. */
  private static final class Analysis {
    final Map<Bytes, Integer> errors = new HashMap<>();
    @Nullable Tree tree;
    @Nullable Names names;
    @Nullable Retention retention;
    @Nullable BitSet kept;
    int @Nullable [] sizeBeforeBlock;
  }

  private final Bytes text;
  private final Parser parser;
  private final Function<Bytes, BitSet> findKept;
  private final boolean keepsNames;
  private final Findings findings;
  private final Analysis analysis;
  private final Map<Integer, List<Node>> byGrain = new HashMap<>();

  /** The function finds the offsets that the user wants kept. */
  public Source(Bytes text, Parser parser, Function<Bytes, BitSet> findKept, boolean keepsNames) {
    this(text, parser, findKept, keepsNames, Findings.NONE, new Analysis());
  }

  private Source(
      Bytes text,
      Parser parser,
      Function<Bytes, BitSet> findKept,
      boolean keepsNames,
      Findings findings,
      Analysis analysis) {
    this.text = text;
    this.parser = parser;
    this.findKept = findKept;
    this.keepsNames = keepsNames;
    this.findings = findings;
    this.analysis = analysis;
  }

  public Source with(Bytes edited) {
    return new Source(edited, parser, findKept, keepsNames);
  }

  public Source with(Findings newer) {
    return new Source(text, parser, findKept, keepsNames, newer, analysis);
  }

  public boolean keepsNames() {
    return keepsNames;
  }

  public Findings findings() {
    return findings;
  }

  public Bytes text() {
    return text;
  }

  /** A node's bytes, one char for each. */
  public String text(Node node) {
    return text.latin1(node.start(), node.end());
  }

  public Language language() {
    return parser.language();
  }

  public Tree tree() {
    if (analysis.tree == null) {
      analysis.tree = parser.parse(text);
    }
    return analysis.tree;
  }

  public Names names() {
    if (analysis.names == null) {
      analysis.names = new Names(tree());
    }
    return analysis.names;
  }

  public Dependencies dependencies() {
    return new Dependencies(tree(), names());
  }

  /** The named nodes below the root that weigh this much, each before its children. */
  public List<Node> nodes(int grain) {
    return byGrain.computeIfAbsent(
        grain,
        g ->
            tree().nodes().stream()
                .filter(node -> node.isNamed() && !node.isRoot() && (g <= 1 || weight(node) >= g))
                .toList());
  }

  /** Whether the user wants something in this range kept. */
  public boolean isKept(int start, int end) {
    if (analysis.kept == null) {
      analysis.kept = findKept.apply(text);
    }
    int next = analysis.kept.nextSetBit(start);
    return next >= 0 && next < end;
  }

  /** Whether the grammar finds more errors after this edit than before. */
  public boolean breaksSyntax(Edit edit) {
    if (tree().errors().isEmpty() || edit.isEmpty()) {
      return false;
    }
    Node context = context(edit);
    if (context.length() > CHECKED_BYTES) {
      return false;
    }
    // The line's indentation belongs to it.
    int start = Batch.skipSpaces(text, context.start() - 1, -1) + 1;
    Bytes before = text.slice(start, context.end());
    return errors(edit.within(start, context.end()).apply(before)) > errors(before);
  }

  private int errors(Bytes part) {
    return analysis.errors.computeIfAbsent(part, p -> parser.countErrors(p).orElse(0));
  }

  /** The root; or in a longer text, a declaration that holds all of the edit and more. */
  private Node context(Edit edit) {
    int start = edit.replacements().get(0).start();
    int end = edit.replacements().get(edit.replacements().size() - 1).end();
    Node context = tree().root();
    for (Node node = context; context.length() > CHECKED_BYTES / 8; ) {
      int i = Sorted.firstFrom(node.children(), Node::end, end);
      if (i == node.children().size() || node.children().get(i).start() > start) {
        break;
      }
      node = node.children().get(i);
      boolean declares =
          node.parent().isRoot() || node.parent().is(NOCODE) || node.parent().is(MEMBERS);
      context = node.isStatement() && declares ? node : context;
    }
    return context;
  }

  /** The bytes other than white space, which {@link Size} goes by. */
  public int size() {
    return sizeBefore(text.length());
  }

  public int size(Node node) {
    return sizeBefore(node.end()) - sizeBefore(node.start());
  }

  /** By how much an edit lowers the size. */
  public int gain(Edit edit) {
    int gain = 0;
    for (Edit.Replacement r : edit.replacements()) {
      gain += sizeBefore(r.end()) - sizeBefore(r.start());
      gain -= Size.nonBlank(r.text(), 0, r.text().length());
    }
    return gain;
  }

  /** How much more an edit lets go, because it removes uses of names. */
  public double releases(Edit edit) {
    double released = 0;
    for (Edit.Replacement r : edit.replacements()) {
      released += retention().of(r.start(), r.end());
    }
    return Math.max(0, released);
  }

  /** Its size, and that of what it keeps alive by naming it. */
  public double weight(Node node) {
    return size(node) + Math.max(0, retention().of(node));
  }

  private Retention retention() {
    if (analysis.retention == null) {
      analysis.retention = new Retention(tree(), names(), this::size);
    }
    return analysis.retention;
  }

  private int sizeBefore(int offset) {
    int[] before = analysis.sizeBeforeBlock;
    if (before == null) {
      before = new int[text.length() / BLOCK + 1];
      for (int i = 1; i < before.length; i++) {
        before[i] = before[i - 1] + Size.nonBlank(text, (i - 1) * BLOCK, i * BLOCK);
      }
      analysis.sizeBeforeBlock = before;
    }
    return before[offset / BLOCK] + Size.nonBlank(text, offset - offset % BLOCK, offset);
  }
}
