package dev.ddmin.reduce.binary;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Deletes whole records of binary data, and shortens payloads together with their lengths. It knows
 * no format: it tries the few readings that fit the bytes best.
 */
public final class Records {
  private static final int GUESSES = 6;
  // A search for pieces stops after it has met so many that must stay.
  private static final int NEEDED_RECORDS = 8;
  private static final int NEEDED_BYTES = 2;

  private static final int LARGEST_FIXED = 64;
  private static final int SPARE_RUNS = 32;

  private Records() {}

  public static Search<Bytes, Bytes> search(Bytes data) {
    // A parser mostly fails as it reads a record, so the shortest prefix ends with that one.
    Search<Bytes, Bytes> prefix =
        Pieces.even(data, 0, data.length(), 1, List.of()).search("prefix", 1);
    return prefix.then(cut -> rationed(round(cut), cut, 0));
  }

  /** Gives up once wrong guesses have cost about what the sweep will: a run for each byte left. */
  private static Search<Bytes, Bytes> rationed(
      Search<Bytes, Bytes> search, Bytes best, int misses) {
    if (!(search instanceof Search.Ask<Bytes, Bytes> ask) || misses >= SPARE_RUNS + best.length()) {
      return new Search.Done<>(best);
    }
    return new Search.Ask<>(
        ask.candidate(),
        ask.step(),
        ask.failChance(),
        outcome ->
            outcome == FAIL
                ? rationed(ask.next().apply(new Observation(outcome)), ask.candidate(), misses)
                : rationed(ask.next().apply(new Observation(outcome)), best, misses + 1));
  }

  /** Each gain changes what the bytes look like, so the guessing starts over. */
  private static Search<Bytes, Bytes> round(Bytes data) {
    List<Chain> chains = Chain.guesses(data);
    Stream<Supplier<Search<Bytes, Bytes>>> records =
        chains.stream()
            .limit(GUESSES)
            .map(chain -> () -> chain.records().search("record", NEEDED_RECORDS));
    Stream<Supplier<Search<Bytes, Bytes>>> payloads =
        Stream.concat(chains.stream().filter(Chain::isFlush).limit(1), chains.stream().limit(1))
            .distinct()
            .map(chain -> () -> payloads(chain));
    Stream<Supplier<Search<Bytes, Bytes>>> fixed =
        IntStream.rangeClosed(2, Math.min(LARGEST_FIXED, data.length() / 2))
            .mapToObj(size -> () -> fixed(data, size));
    return firstGain(data, Stream.of(records, payloads, fixed).flatMap(s -> s).toList())
        .then(less -> less.length() < data.length() ? round(less) : new Search.Done<>(data));
  }

  private static Search<Bytes, Bytes> payloads(Chain chain) {
    return firstGain(
        chain.data(),
        IntStream.range(0, Math.min(chain.bounds().length - 1, NEEDED_RECORDS))
            .<Supplier<Search<Bytes, Bytes>>>mapToObj(
                i -> () -> chain.payload(i).search("payload", NEEDED_BYTES))
            .toList());
  }

  /** One run shows whether records may have this size: the last but one goes. */
  private static Search<Bytes, Bytes> fixed(Bytes data, int size) {
    Bytes less = Edit.delete(data.length() - 2 * size, data.length() - size).apply(data);
    return new Search.Ask<>(
        less,
        "record",
        0.05,
        outcome ->
            outcome == FAIL
                ? Pieces.even(less, 0, less.length(), size, List.of())
                    .search("record", NEEDED_RECORDS)
                : new Search.Done<>(data));
  }

  private static Search<Bytes, Bytes> firstGain(
      Bytes data, List<Supplier<Search<Bytes, Bytes>>> attempts) {
    if (attempts.isEmpty()) {
      return new Search.Done<>(data);
    }
    return attempts
        .get(0)
        .get()
        .then(
            less ->
                less.length() < data.length()
                    ? new Search.Done<>(less)
                    : firstGain(data, attempts.subList(1, attempts.size())));
  }
}
