package dev.ddmin.reduce;

import dev.ddmin.core.search.Search;
import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.reduce.binary.Records;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.search.Descent;
import dev.ddmin.reduce.search.Finish;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.reduce.search.State;
import dev.ddmin.syntax.Parser;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A strategy applied to one file. Its searches take the file as it is by now. */
final class Reducer {
  // Source code up to this size is worth cutting along its structure from the start.
  private static final int STRUCTURED_BYTES = 1 << 20;

  private final Strategy strategy;
  private final Parser parser;
  private final Encoding encoding;
  private final boolean binary;
  private final Guard guard;
  private final Finish finish;
  private final ByUnits byUnits;

  Reducer(Bytes original, Strategy strategy, Parser parser) {
    this.strategy = strategy;
    this.parser = parser;
    this.encoding = Encoding.of(original);
    this.binary = !isCode() && Binary.isDenseInControls(original);
    this.guard = new Guard(strategy, original, parser);
    this.finish = new Finish(isCode() && strategy.format() ? original.length() : 0);
    this.byUnits = new ByUnits(strategy.units(), encoding, strategy.algorithm());
  }

  /** The whole reduction. */
  Search<Bytes, Reduced> search(Bytes text) {
    if (usesPasses()) {
      return improved(text).then(finish::layOut).then(this::fill).only(guard::allows);
    }
    Search<Bytes, Bytes> start =
        strategy.deletesOnly() ? new Search.Done<>(text) : new Halving(text, encoding).search();
    return start.then(byUnits::search).only(guard::allows);
  }

  /** The passes alone. */
  Search<Bytes, Bytes> improve(Bytes text) {
    return improved(text).map(state -> state.source().text()).only(guard::allows);
  }

  /** What follows the passes. */
  Search<Bytes, Reduced> finish(Bytes text) {
    return finish.layOut(state(text)).only(guard::allows);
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

  /** Filling may let more go, so the result is proven again. Source code has literals for this. */
  private Search<Bytes, Reduced> fill(Reduced minimal) {
    Bytes text = minimal.bytes();
    if (isCode()) {
      return new Search.Done<>(minimal);
    }
    return new Filler(text, binary || Binary.isUnreadable(text))
        .search()
        .then(
            filled ->
                filled.equals(text)
                    ? new Search.Done<>(minimal)
                    : finish
                        .sweep(state(filled), false)
                        .then(
                            less ->
                                less.bytes().length() < text.length()
                                    ? fill(less)
                                    : new Search.Done<>(less)));
  }

  private Search<Bytes, State> improved(Bytes text) {
    Search<Bytes, Bytes> start =
        isCode() && text.length() <= STRUCTURED_BYTES
            ? new Search.Done<>(text)
            : new Halving(text, encoding).search();
    // Records come first, for the passes of text would blur their bounds.
    return (binary ? start.then(Records::search) : start).then(this::listen).then(Descent::search);
  }

  /** The text is known to fail, so this costs no run. It only asks what the oracle said. */
  private Search<Bytes, State> listen(Bytes text) {
    Source source = state(text).source();
    if (!source.language().declaresNames()) {
      return new Search.Done<>(state(text));
    }
    // The first question is made while the starting checks run, so parsing is free now.
    source.names();
    return new Search.Ask<>(
        text,
        "check",
        1,
        true,
        seen -> new Search.Done<>(new State(source, Set.copyOf(seen.hints()))));
  }

  private State state(Bytes text) {
    return new State(new Source(text, parser, guard::offLimits, strategy.keepNames()), Set.of());
  }
}
