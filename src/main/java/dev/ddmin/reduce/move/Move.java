package dev.ddmin.reduce.move;

import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Node;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One edit, or many that are tried all at once, with a list search for the exceptions. */
public final class Move {
  /** One of the edits, and the ink that it saves. */
  public record Part(Key key, int gain) {}

  private final Source source;
  private final String kind;
  private final List<Part> parts;
  private final Function<BitSet, Edit> edit;
  private final Supplier<UnaryOperator<BitSet>> findClosure;
  private @Nullable UnaryOperator<BitSet> closure;

  private Move(
      Source source,
      String kind,
      List<Part> parts,
      Function<BitSet, Edit> edit,
      Supplier<UnaryOperator<BitSet>> findClosure) {
    this.source = source;
    this.kind = kind;
    this.parts = parts;
    this.edit = edit;
    this.findClosure = findClosure;
  }

  public static Move single(Source source, String kind, Key key, Edit edit) {
    List<Part> whole = List.of(new Part(key, source.gain(edit)));
    return new Move(
        source, kind, whole, kept -> kept.isEmpty() ? edit : Edit.NONE, UnaryOperator::identity);
  }

  /** Edits that do not depend on each other. */
  public static Move bulk(Source source, String kind, List<Key> keys, List<Edit> edits) {
    List<Part> parts =
        IntStream.range(0, keys.size())
            .mapToObj(i -> new Part(keys.get(i), source.gain(edits.get(i))))
            .toList();
    Function<BitSet, Edit> edit =
        kept -> {
          Rewriter rewriter = new Rewriter(source);
          without(kept, edits).forEach(rewriter::add);
          return rewriter.edit();
        };
    return new Move(source, kind, parts, edit, UnaryOperator::identity);
  }

  /** Deletes disjoint elements, except those that something which stays names. */
  public static Move deleting(Source source, String kind, List<Node> elements) {
    return new Move(
        source,
        kind,
        elements.stream().map(node -> new Part(Key.deleting(node), source.ink(node))).toList(),
        kept -> new Rewriter(source).deleteAll(without(kept, elements)).edit(),
        () -> source.dependencies().closure(elements));
  }

  /** Moves of a pass that are of one kind are expected to fare alike. */
  public String kind() {
    return kind;
  }

  public List<Part> parts() {
    return parts;
  }

  /** The edit that makes all parts but the kept ones. */
  public Edit edit(BitSet kept) {
    return Orphans.removed(source, edit.apply(kept));
  }

  /** The kept parts and those that they depend on. */
  public BitSet close(BitSet kept) {
    if (closure == null) {
      closure = findClosure.get();
    }
    return closure.apply(kept);
  }

  /** The ink saved by all parts but the kept ones. */
  public long gain(BitSet kept) {
    long gain = 0;
    for (int i = kept.nextClearBit(0); i < parts.size(); i = kept.nextClearBit(i + 1)) {
      gain += parts.get(i).gain;
    }
    return gain;
  }

  private static <T> List<T> without(BitSet kept, List<T> all) {
    return IntStream.range(0, all.size()).filter(i -> !kept.get(i)).mapToObj(all::get).toList();
  }
}
