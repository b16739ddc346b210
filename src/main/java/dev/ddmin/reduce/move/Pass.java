package dev.ddmin.reduce.move;

import dev.ddmin.syntax.Declaration;
import dev.ddmin.syntax.Node;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A kind of edit.
 *
 * @param prior how often its moves are expected to keep the failure, before any has been tried
 */
public record Pass(String name, double prior, Set<Trait> traits, Generator generator) {
  /** How the search treats a pass. */
  public enum Trait {
    /** Its moves are tried in the order given, not the heaviest first. */
    ORDERED,
    /** It removes what is thought unused. A place where it loses is a root of what is used. */
    COLLECTS,
    /** It goes before all others, since a run for them may be spent on what it would remove. */
    FIRST,
    /** It is tried only when no other has a move that is worth a run. */
    LAST,
    /** The grammar need not check its moves. */
    KEEPS_SYNTAX,
    /** A table gives its moves, and may know a dialect better than the grammar does. */
    FROM_TABLE,
    /** It knows best what it does to names. */
    IGNORES_NAMES,
    /** It puts what it deletes in another place. */
    MOVES_TEXT,
    /** A move that makes the text longer is worth a try, once nothing else is left. */
    MAY_GROW,
    /** It gives names another spelling. */
    RENAMES,
    /** It only shortens words, so it waits until little else is left. */
    LATE
  }

  /** Offers moves. It may leave out those in places that weigh less than the grain. */
  @FunctionalInterface
  public interface Generator {
    Stream<Move> moves(Source source, int grain);
  }

  public static Pass ofText(
      String name, double prior, Function<Source, Stream<Move>> moves, Trait... traits) {
    return new Pass(name, prior, Set.of(traits), (source, grain) -> moves.apply(source));
  }

  public static Pass ofNodes(
      String name, double prior, BiFunction<Source, Node, Stream<Move>> moves, Trait... traits) {
    return new Pass(
        name,
        prior,
        Set.of(traits),
        (source, grain) -> source.nodes(grain).stream().flatMap(node -> moves.apply(source, node)));
  }

  public static Pass ofDefinitions(
      String name,
      double prior,
      BiFunction<Source, Declaration, Stream<Move>> moves,
      Trait... traits) {
    return new Pass(
        name,
        prior,
        Set.of(traits),
        (source, grain) ->
            source.names().declarations().stream()
                .filter(d -> d.defines() && !d.isParameter() && source.size(d.node()) >= grain)
                .flatMap(declaration -> moves.apply(source, declaration)));
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }
}
