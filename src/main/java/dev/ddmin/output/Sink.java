package dev.ddmin.output;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * Where a result goes.
 *
 * @param <C> the results
 */
public interface Sink<C> {
  Path path();

  /** A stream cannot be replaced, so write it once. */
  default boolean isStream() {
    return false;
  }

  /** Where the next content is written before it takes the last one's place. */
  default Path draft() {
    String name = Integer.toHexString(path().hashCode());
    return path().resolveSibling(".ddmin-" + ProcessHandle.current().pid() + "-" + name + ".tmp");
  }

  /** Whether it holds what was last written, and nothing else. */
  boolean isIntact();

  /** What somebody else has put there since the last write is kept as a numbered backup. */
  void write(C content) throws IOException;

  /** This sink, for results that are converted on their way in. */
  default <D> Sink<D> taking(Function<D, C> convert) {
    Sink<C> sink = this;
    return new Sink<>() {
      @Override
      public Path path() {
        return sink.path();
      }

      @Override
      public boolean isStream() {
        return sink.isStream();
      }

      @Override
      public boolean isIntact() {
        return sink.isIntact();
      }

      @Override
      public void write(D content) throws IOException {
        sink.write(convert.apply(content));
      }
    };
  }
}
