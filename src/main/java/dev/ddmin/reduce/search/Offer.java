package dev.ddmin.reduce.search;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Move;

/**
 * A move, and what it would bring.
 *
 * @param gain the size that it saves
 * @param release the size of the definitions that it stops using
 */
record Offer(Move move, Edit outline, int gain, double release) {
  // What is released goes only in a further run, and often has other users still.
  private static final double DISCOUNT = 0.5;

  double worth() {
    return gain + DISCOUNT * release;
  }
}
