package dev.ddmin.pass;

import dev.ddmin.input.Unit;
import java.util.List;

/**
 * How to reduce.
 *
 * @param by the only units to delete, in order; empty for the algorithm's default
 */
public record Strategy(Algorithm algorithm, List<Unit> by) {
  /** The search that picks the candidates. */
  public enum Algorithm {
    AUTO,
    DDMIN
  }
}
