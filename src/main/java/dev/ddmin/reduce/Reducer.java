package dev.ddmin.reduce;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.reduce.binary.Records;
import dev.ddmin.reduce.count.Count;
import dev.ddmin.reduce.count.Counts;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.search.Descent;
import dev.ddmin.reduce.search.Finish;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.reduce.search.State;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Parsers;
import dev.ddmin.syntax.data.DataTable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A strategy applied to one file. Its searches take the file as it is by now. */
final class Reducer {
  // Source code up to this size is worth cutting along its structure from the start.
  private static final int STRUCTURED_BYTES = 1 << 20;
  // So many parts may lie within each other, each reduced as a file of its own.
  private static final int DEEPEST = 4;

  private final Strategy strategy;
  private final Parsers parsers;
  private final Parser parser;
  private final int depth;
  private final Encoding encoding;
  private final boolean binary;
  private final Guard guard;
  private final Finish finish;
  private final Tables tables;
  private final ByUnits byUnits;

  Reducer(Bytes original, Strategy strategy, Language language, Parsers parsers) {
    this(original, strategy, language, parsers, 0, strategy.format());
  }

  private Reducer(
      Bytes original,
      Strategy strategy,
      Language language,
      Parsers parsers,
      int depth,
      boolean format) {
    this.strategy = strategy;
    this.parsers = parsers;
    this.parser = parsers.of(language);
    this.depth = depth;
    this.encoding = depth == 0 ? Encoding.of(original) : Encoding.UTF_8;
    this.binary = !isCode() && Binary.isDenseInControls(original);
    this.guard = new Guard(strategy, original, parser);
    this.finish = new Finish(isCode() && format ? original.length() : 0);
    this.tables = new Tables(encoding, language);
    this.byUnits = new ByUnits(strategy.units(), encoding, strategy.algorithm());
  }

  /** For a part of the file, such as a script or the body of a message. */
  Reducer forPart(Bytes part, Language language, boolean mayLayOut) {
    boolean format = mayLayOut && strategy.format();
    return new Reducer(part, strategy, language, parsers, depth + 1, format);
  }

  /** Whether its own parts may be reduced as files. */
  boolean mayNest() {
    return depth < DEEPEST;
  }

  /** The whole reduction. */
  Search<Bytes, Reduced> search(Bytes text) {
    if (usesPasses()) {
      // The passes of binary data would cut a skeleton's placeholders in two.
      Search<Bytes, Reduced> minimal =
          binary || new Skeleton(text, parser.language()).blocks().isEmpty()
              ? improved(text).then(finish::layOut)
              : new Embedded(this, parser.language()).search(text);
      return minimal.then(this::fill).only(guard::allows);
    }
    Search<Bytes, Bytes> start =
        strategy.deletesOnly() ? new Search.Done<>(text) : inBulk(text, tables.read(text));
    return start.then(byUnits::search).only(guard::allows);
  }

  /** The passes alone. */
  Search<Bytes, Bytes> improve(Bytes text) {
    return improved(text).map(State::text).only(guard::allows);
  }

  /** The passes and the layout. */
  Search<Bytes, Reduced> arranged(Bytes text) {
    return improved(text).then(finish::arrange);
  }

  /** The sweep alone. */
  Search<Bytes, Reduced> sweep(Bytes text, boolean laidOut) {
    return Finish.sweepOnly(state(text), laidOut);
  }

  /** What follows the passes. */
  Search<Bytes, Reduced> finish(Bytes text) {
    return finish.layOut(state(text)).then(this::fill).only(guard::allows);
  }

  /** Proves an earlier result again, now that other files have changed. */
  Search<Bytes, Reduced> prove(Reduced earlier) {
    Bytes text = earlier.bytes();
    return (usesPasses() ? finish.sweep(state(text), earlier.laidOut()) : byUnits.search(text))
        .only(guard::allows);
  }

  boolean allows(Bytes candidate) {
    return guard.allows(candidate);
  }

  List<Pattern> idlePatterns() {
    return guard.idle();
  }

  /** Grammars and stubs are written in ASCII, and UTF-16 is never transcoded for them. */
  boolean usesPasses() {
    return !strategy.deletesOnly() && encoding == Encoding.UTF_8;
  }

  private boolean isCode() {
    return parser.language().layout().isPresent();
  }

  /** Filling may let more go, so the result is proven again. */
  private Search<Bytes, Reduced> fill(Reduced minimal) {
    Bytes text = minimal.bytes();
    return filler(source(text))
        .search(minimal.laidOut())
        .then(
            filled ->
                filled.equals(text)
                    ? new Search.Done<>(minimal)
                    : finish
                        .sweep(state(filled), minimal.laidOut())
                        .then(
                            less ->
                                less.bytes().length() < text.length()
                                    ? fill(less)
                                    : new Search.Done<>(less)));
  }

  private Filler filler(Source source) {
    return new Filler(source, binary || (!isCode() && Binary.isUnreadable(source.text())));
  }

  /** Counts come first, for while one is wrong nothing can go. */
  private Search<Bytes, State> improved(Bytes text) {
    if (binary) {
      // Records come first, for the passes of text would blur their bounds.
      return Halving.of(text, encoding).then(Records::search).map(this::source).then(this::passes);
    }
    Source source = source(text);
    Optional<DataTable> table = tables.read(text);
    return counting(less -> Counts.likely(source(less), tables.read(less)), true)
        .search(text, Counts.likely(source, table))
        .then(less -> inBulk(less, less.equals(text) ? table : tables.read(less)))
        .then(less -> passes(less.equals(text) ? source : source(less)));
  }

  private Search<Bytes, Bytes> inBulk(Bytes text, Optional<DataTable> table) {
    if (table.isPresent()) {
      return tables.search(text, table.get());
    }
    return usesPasses() && isCode() && text.length() <= STRUCTURED_BYTES
        ? new Search.Done<>(text)
        : Halving.of(text, encoding);
  }

  /** Where the passes get no further, a count or an offset may be what holds them back. */
  private Search<Bytes, State> passes(Source start) {
    return new Stalls<>(this::unblock, text -> descend(source(text)))
        .watch(descend(start), start.text())
        .then(
            end ->
                recount(end.source())
                    .then(
                        less ->
                            less.length() < end.text().length()
                                ? passes(source(less))
                                : new Search.Done<>(less.equals(end.text()) ? end : state(less))));
  }

  private Search<Bytes, Bytes> unblock(Bytes text) {
    Source source = source(text);
    // In real code most runs lose, and small numbers are the sizes of lists by chance.
    Search<Bytes, Bytes> counted =
        parser.language().declaresNames() ? new Search.Done<>(text) : recount(source);
    return counted.then(
        less -> less.equals(text) ? filler(source).searchInBulk() : new Search.Done<>(less));
  }

  private Search<Bytes, Bytes> recount(Source source) {
    return counting(less -> Counts.all(source(less)), false)
        .search(source.text(), binary ? List.of() : Counts.all(source));
  }

  private Counting counting(Function<Bytes, List<Count>> guesses, boolean hasty) {
    return new Counting(
        guesses,
        body ->
            mayNest()
                ? forPart(body, Language.detect("", body), false).search(body).map(Reduced::bytes)
                : new Search.Done<>(body),
        hasty);
  }

  private Search<Bytes, State> descend(Source source) {
    return listen(source).then(Descent::search);
  }

  /** The text is known to fail, so this costs no run. It only asks what the oracle said. */
  private static Search<Bytes, State> listen(Source source) {
    if (!source.language().declaresNames()) {
      return new Search.Done<>(new State(source, Set.of()));
    }
    // The first question is made while the starting checks run, so parsing is free now.
    source.names();
    return new Search.Ask<>(
        source.text(),
        "check",
        1,
        true,
        seen -> new Search.Done<>(new State(source, Set.copyOf(seen.hints()))));
  }

  private State state(Bytes text) {
    return new State(source(text), Set.of());
  }

  private Source source(Bytes text) {
    return new Source(text, parser, guard::offLimits, strategy.keepNames());
  }
}
