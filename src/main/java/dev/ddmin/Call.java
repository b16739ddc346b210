package dev.ddmin;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.core.Oracle;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * The engine of one call of the library, around the caller's oracle.
 *
 * @param <C> the candidates, as the search has them
 */
final class Call<C> implements AutoCloseable {
  /** Takes what the oracle threw through the engine, which expects no checked exception. */
  private static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    Thrown(Throwable cause) {
      super(cause);
    }
  }

  private final Engine<C> engine;

  /**
   * Makes an engine with one job.
   *
   * @param copy makes what the oracle gets of a candidate
   * @param key tells candidates apart, for the cache
   */
  <T> Call(Oracle<T> oracle, Function<C, T> copy, Function<C, Bytes> key) {
    Objects.requireNonNull(oracle, "oracle");
    engine =
        new Engine<>(
            candidate -> test(oracle, copy.apply(candidate)),
            candidate -> Digest.of(key.apply(candidate)),
            new Cache(),
            1,
            event -> {});
    engine.useNoThreads();
  }

  /** Makes sure that the input fails and the empty one does not, and returns that one's outcome. */
  Outcome checkEnds(C input, C empty) {
    Outcome ofInput = outcome(input);
    if (ofInput != FAIL) {
      throw new IllegalArgumentException(
          "the input does not fail: the oracle says " + ofInput + ", and must say FAIL of the bug");
    }
    Outcome ofEmpty = outcome(empty);
    if (ofEmpty == FAIL) {
      throw new IllegalArgumentException(
          "the empty input fails: the oracle must say FAIL only of the bug that is sought");
    }
    return ofEmpty;
  }

  <R> R run(Search<C, R> search) {
    try {
      return engine.run(search);
    } catch (Stopped e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the search was interrupted");
    } catch (Thrown e) {
      throw Call.<RuntimeException>rethrow(Objects.requireNonNull(e.getCause()));
    }
  }

  @Override
  public void close() {
    engine.close();
  }

  private Outcome outcome(C candidate) {
    return run(new Search.Ask<C, Outcome>(candidate, "check", 0.5, Search.Done::new));
  }

  private static <T> Outcome test(Oracle<T> oracle, T candidate) {
    try {
      return Objects.requireNonNull(oracle.test(candidate), "the oracle returned null");
    } catch (Throwable e) {
      throw new Thrown(e);
    }
  }

  // An oracle in Kotlin or Scala can throw a checked exception.
  @SuppressWarnings("unchecked")
  private static <E extends Throwable> RuntimeException rethrow(Throwable thrown) throws E {
    throw (E) thrown;
  }
}
