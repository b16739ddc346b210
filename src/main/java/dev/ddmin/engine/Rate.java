package dev.ddmin.engine;

/** How often one candidate failed. */
public record Rate(int failures, int runs) {
  private static final double Z = 1.96;
  private static final int MAX_REPEATS = 500;

  public double share() {
    return (double) failures / runs;
  }

  /** The lower end of Wilson's 95% interval. */
  public double low() {
    return wilson(-Z);
  }

  /** The upper end of Wilson's 95% interval. */
  public double high() {
    return wilson(Z);
  }

  /** A standard error below the share. */
  double cautious() {
    return wilson(-1);
  }

  /** The chance that so many more runs show no failure, given how little is known of the rate. */
  double miss(int repeats) {
    double chance = 1;
    for (int i = 0; i < repeats; i++) {
      chance *= (runs - failures + 1.0 + i) / (runs + 2.0 + i);
    }
    return chance;
  }

  /** The fewest runs that miss the failure with at most this chance. */
  int repeats(double risk) {
    int repeats = 1;
    while (repeats < MAX_REPEATS && miss(repeats) > risk) {
      repeats++;
    }
    return repeats;
  }

  private double wilson(double z) {
    double spread = z * Math.sqrt(failures * (1 - share()) + z * z / 4);
    return Math.max(0, Math.min(1, (failures + z * z / 2 + spread) / (runs + z * z)));
  }
}
