package dev.ddmin;

import static dev.ddmin.core.Outcome.PASS;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Oracle;
import dev.ddmin.core.search.Dd;
import dev.ddmin.core.search.Subset;
import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks an input that shows a bug.
 *
 * <pre>{@code
 * List<Event> few = Ddmin.minimize(events, some -> crashes(some) ? FAIL : PASS);
 * }</pre>
 *
 * <p>Every method treats its oracle alike:
 *
 * <ul>
 *   <li>It runs on the caller's thread, so it need not be thread-safe.
 *   <li>It gets each candidate as a copy, which it may change or keep. The elements of a list are
 *       not copied.
 *   <li>Its outcomes are remembered, so it must give the same one for the same candidate.
 *   <li>Whatever it throws ends the search, and comes out as it is.
 * </ul>
 *
 * <p>Interrupting the caller interrupts the oracle. Once that has returned, the method throws
 * {@link java.util.concurrent.CancellationException} and leaves the interrupt status set.
 *
 * <p>Any number of calls may run at once.
 */
public final class Ddmin {
  private Ddmin() {}

  /**
   * Finds the elements that a failure needs. They are told apart by position, so they may be equal
   * or null.
   *
   * @param <T> the elements
   * @param input a list that fails
   * @param oracle tests some of the elements, in their order
   * @return a new list of elements in their order, which fails, and does not without any one of
   *     them
   * @throws IllegalArgumentException if the input does not fail, or the empty list does
   */
  public static <T extends @Nullable Object> List<T> minimize(
      List<T> input, Oracle<List<T>> oracle) {
    Function<BitSet, List<T>> elements = elementsOf(input);
    BitSet all = positions(input.size());
    try (Call<BitSet> call = new Call<>(oracle, elements, Ddmin::bytes)) {
      call.checkEnds(all, new BitSet());
      return elements.apply(call.run(Subset.minimize(all)));
    }
  }

  /**
   * Finds what turns a passing list into a failing one. It grows the first from nothing and shrinks
   * the second from the input, which mostly takes fewer tests than {@link #minimize}.
   *
   * @param <T> the elements, which may be equal or null
   * @param input a list that fails
   * @param oracle tests some of the elements, in their order
   * @return two new lists, of which the failing one has the elements of the passing one and more:
   *     just one more, unless the candidates between them are unresolved
   * @throws IllegalArgumentException if the input does not fail, or the empty list does not pass
   */
  public static <T extends @Nullable Object> Difference<List<T>> isolate(
      List<T> input, Oracle<List<T>> oracle) {
    Function<BitSet, List<T>> elements = elementsOf(input);
    BitSet all = positions(input.size());
    try (Call<BitSet> call = new Call<>(oracle, elements, Ddmin::bytes)) {
      if (call.checkEnds(all, new BitSet()) != PASS) {
        throw new IllegalArgumentException(
            "the oracle says UNRESOLVED of the empty input, and isolating needs it to PASS");
      }
      Difference<List<Integer>> ends =
          call.run(Dd.isolate(all.stream().boxed().toList()).asking(Ddmin::set));
      return new Difference<>(
          elements.apply(set(ends.passing())), elements.apply(set(ends.failing())));
    }
  }

  /**
   * Reduces text or binary data with every pass of the {@code ddmin} command. These also rewrite
   * and rename, so the result need not be a part of the input.
   *
   * <p>A grammar runs in a child process, which ends with the call. Where it cannot, brackets and
   * indentation guide the passes, and the {@link System.Logger} {@code dev.ddmin} gets one warning.
   *
   * @param fileName a hint at the language, such as {@code "bug.c"}; no file is opened. Without a
   *     known extension the content decides
   * @param input bytes that fail
   * @param oracle tests candidates, many of which are malformed
   * @return new bytes that fail, and do not without any one line, token or non-blank character
   * @throws IllegalArgumentException if the input does not fail, or no bytes at all do
   */
  public static byte[] reduce(String fileName, byte[] input, Oracle<byte[]> oracle) {
    Objects.requireNonNull(fileName, "fileName");
    Bytes original = Bytes.wrap(input.clone());
    Strategy everyPass = new Strategy(Strategy.Algorithm.AUTO, List.of());
    try (Call<Bytes> call = new Call<>(oracle, Ddmin::array, bytes -> bytes);
        Reduction reduction = new Reduction(fileName, original, everyPass, Ddmin::warn)) {
      call.checkEnds(original, Bytes.EMPTY);
      return array(call.run(reduction.search()).bytes());
    }
  }

  private static <T extends @Nullable Object> Function<BitSet, List<T>> elementsOf(List<T> input) {
    List<T> all = new ArrayList<>(input);
    return positions -> {
      List<T> some = new ArrayList<>(positions.cardinality());
      positions.stream().forEach(i -> some.add(all.get(i)));
      return some;
    };
  }

  private static BitSet positions(int size) {
    BitSet all = new BitSet();
    all.set(0, size);
    return all;
  }

  private static BitSet set(List<Integer> positions) {
    BitSet set = new BitSet();
    positions.forEach(set::set);
    return set;
  }

  private static Bytes bytes(BitSet positions) {
    return Bytes.wrap(positions.toByteArray());
  }

  private static byte[] array(Bytes bytes) {
    byte[] array = new byte[bytes.length()];
    bytes.buffer().get(array);
    return array;
  }

  private static void warn(String notice) {
    System.getLogger("dev.ddmin").log(System.Logger.Level.WARNING, notice);
  }
}
