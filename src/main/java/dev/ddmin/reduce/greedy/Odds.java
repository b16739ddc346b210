package dev.ddmin.reduce.greedy;

import java.util.HashMap;
import java.util.Map;

/** How often each pass, and each kind of move within it, has kept the failure so far. */
record Odds(Map<String, Tally> byPass, Map<Kind, Tally> byKind) {
  static final Odds NONE = new Odds(Map.of(), Map.of());

  // How many tries it takes for experience to count as much as what was expected before.
  private static final int PASS_INERTIA = 8;
  private static final int KIND_INERTIA = 2;

  /** A kind of move within a pass. */
  record Kind(String pass, double prior, String name) {}

  record Tally(int wins, int tries) {
    static final Tally NONE = new Tally(0, 0);

    Tally plus(Tally other) {
      return new Tally(wins + other.wins, tries + other.tries);
    }

    double rate(double expected, int inertia) {
      return (wins + inertia * expected) / (tries + inertia);
    }
  }

  double chance(Kind kind) {
    double ofPass = byPass.getOrDefault(kind.pass, Tally.NONE).rate(kind.prior, PASS_INERTIA);
    // However badly its pass has fared, a new kind gets a try.
    double expected = Math.max(ofPass, kind.prior / 4);
    return byKind.getOrDefault(kind, Tally.NONE).rate(expected, KIND_INERTIA);
  }

  Odds after(Kind kind, boolean won) {
    Tally one = new Tally(won ? 1 : 0, 1);
    Odds next = new Odds(new HashMap<>(byPass), new HashMap<>(byKind));
    next.byPass.merge(kind.pass, one, Tally::plus);
    next.byKind.merge(kind, one, Tally::plus);
    return next;
  }
}
