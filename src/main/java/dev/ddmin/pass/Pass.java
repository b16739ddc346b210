package dev.ddmin.pass;

import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A kind of edit.
 *
 * @param prior how often its moves are expected to keep the failure, before any has been tried
 * @param moves all that it would try on a source
 */
record Pass(String name, double prior, Function<Source, Stream<Move>> moves) {}
