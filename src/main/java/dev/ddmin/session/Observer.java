package dev.ddmin.session;

import dev.ddmin.engine.Event;
import java.util.function.LongSupplier;

/** Hears what happens before there is a result. By default it ignores everything. */
public interface Observer {
  default void error(String message) {}

  default void notice(String message) {}

  default void detail(String message) {}

  default void reached(Milestone milestone) {}

  /** Each event of each search. */
  default void accept(Event<?> event) {}

  /** A session begins. Any thread may ask how many of its runs have timed out. */
  default Progress watch(LongSupplier timeouts) {
    return new Progress() {};
  }
}
