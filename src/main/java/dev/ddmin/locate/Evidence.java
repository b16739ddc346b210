package dev.ddmin.locate;

/**
 * Why a line is suspect: a point that sets the failing runs apart, and the line's link to it.
 *
 * @param point its index in the spectrum
 * @param strength from 0 to 1
 */
public record Evidence(int point, Link link, double strength) {
  /** What a line has to do with a point. */
  public enum Link {
    OWN,
    /** It runs nearby, in the same function. */
    BESIDE,
    /** It calls the point's function. */
    CALLS
  }

  Evidence passedOn(Link other, double share) {
    return new Evidence(point, other, strength * share);
  }

  static Evidence stronger(Evidence one, Evidence other) {
    return other.strength > one.strength ? other : one;
  }
}
