package dev.ddmin.reduce.search;

/**
 * Why a move is less likely than others of its kind. None is banned, for crashes survive broken
 * text, and what was needed once may not be for ever.
 */
enum Doubt {
  DROPS_NEEDED_CODE(0.015),
  LEAVES_DANGLING_NAME(0.03),
  BREAKS_SYNTAX(0.03),
  /** It lost the failure when the text was at least twice as long. */
  LOST_LONG_AGO(0.2),
  /** It lost the failure when the text was clearly longer. */
  LOST_BEFORE(0.07),
  LOST_LATELY(0.01);

  /** By what it multiplies the odds. */
  final double factor;

  Doubt(double factor) {
    this.factor = factor;
  }

  /** For a move that lost the failure at one size of the text, when that is another by now. */
  static Doubt since(int sizeThen, int sizeNow) {
    if (sizeNow <= 0.5 * sizeThen) {
      return LOST_LONG_AGO;
    }
    return sizeNow <= 0.8 * sizeThen ? LOST_BEFORE : LOST_LATELY;
  }
}
