package dev.ddmin.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Size;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.syntax.CodeBlock;
import dev.ddmin.syntax.Language;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reduces a document and its blocks of code in turn, each by the passes of its own language. One
 * sweep then serves them all.
 */
record Embedded(Reducer document, Language language) {
  /** How far it has come, and whether any of the text has been laid out. */
  private record Progress(Bytes text, boolean laidOut) {}

  private record Turn(Progress progress, int block) {}

  Search<Bytes, Reduced> search(Bytes text) {
    // The failure mostly lies in the code alone, which one run shows.
    Bytes blocks = new Skeleton(text, language).onlyBlocks();
    return new Search.Ask<>(
        blocks,
        "blocks",
        0.5,
        outcome -> passes(new Progress(outcome == FAIL ? blocks : text, false)).then(this::sweep));
  }

  private Search<Bytes, Progress> passes(Progress start) {
    return outside(start).then(this::inside);
  }

  /** Each gain makes the tests before it void, so tags and fences go before code is tried. */
  private Search<Bytes, Reduced> sweep(Progress start) {
    Skeleton skeleton = new Skeleton(start.text, language);
    return within(start, document.sweep(skeleton.text(), start.laidOut), skeleton::expand)
        .then(this::prove);
  }

  /** A gain in the code may open new moves. */
  private Search<Bytes, Reduced> prove(Progress before) {
    return document
        .sweep(before.text, before.laidOut)
        .then(
            swept ->
                shrank(before.text, swept.bytes())
                    ? passes(new Progress(swept.bytes(), before.laidOut)).then(this::sweep)
                    : new Search.Done<>(swept));
  }

  private Search<Bytes, Progress> outside(Progress start) {
    Skeleton skeleton = new Skeleton(start.text, language);
    return within(
        start, document.arranged(skeleton.text()).only(skeleton::keepsMarks), skeleton::expand);
  }

  /** From the last block to the first: uses go before definitions, and no offset moves. */
  private Search<Bytes, Progress> inside(Progress start) {
    List<CodeBlock> blocks = new Skeleton(start.text, language).blocks();
    return Search.<Bytes, Turn>repeat(
            new Turn(start, blocks.size() - 1),
            turn ->
                Optional.of(turn.block)
                    .filter(i -> i >= 0)
                    .map(i -> block(turn.progress, blocks.get(i)).map(p -> new Turn(p, i - 1))))
        .map(Turn::progress)
        .then(
            end ->
                !shrank(start.text, end.text) || new Skeleton(end.text, language).isBare()
                    ? new Search.Done<>(end)
                    : outside(end)
                        .then(
                            less ->
                                blocks.size() > 1 || shrank(end.text, less.text)
                                    ? inside(less)
                                    : new Search.Done<>(less)));
  }

  private Search<Bytes, Progress> block(Progress start, CodeBlock block) {
    Bytes code = block.code(start.text);
    Reducer reducer = document.forPart(code, block.language(), true);
    Search<Bytes, Reduced> search =
        reducer.mayNest() && !new Skeleton(code, block.language()).blocks().isEmpty()
            ? new Embedded(reducer, block.language())
                .passes(new Progress(code, false))
                .map(end -> new Reduced(end.text, List.of(), end.laidOut))
            : reducer.arranged(code);
    return within(
        start,
        search.only(reducer::allows),
        other -> other.equals(code) ? start.text : block.with(start.text, other));
  }

  private static Search<Bytes, Progress> within(
      Progress start, Search<Bytes, Reduced> part, Function<Bytes, Bytes> whole) {
    return part.asking(whole)
        .map(end -> new Progress(whole.apply(end.bytes()), start.laidOut || end.laidOut()));
  }

  private static boolean shrank(Bytes before, Bytes after) {
    return Size.nonBlank(after) < Size.nonBlank(before);
  }
}
