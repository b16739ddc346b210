package dev.ddmin.debug.bench;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The table of a benchmark.
 *
 * @param cap the seconds at which a search without localisation was given up, or 0
 */
record Figures(List<RepairBenchmark.Result> results, int unnoticed, double cap) {
  String table() {
    List<String> rows = new ArrayList<>(List.of("| measure | result |", "|---|---|"));
    rows.add(counts("all variants", results));
    for (int faults = 1; faults <= 3; faults++) {
      int count = faults;
      rows.add(
          counts(
              "with " + faults + " seeded",
              results.stream().filter(one -> one.faults() == count).toList()));
    }
    rows.add("| drawn again, for the user met nothing wrong | %d |".formatted(unnoticed));
    double[] times =
        results.stream()
            .flatMap(one -> one.repairs().stream())
            .mapToDouble(time -> time)
            .sorted()
            .toArray();
    rows.add(
        "| time for a repair, of %d | median %.2f s, nine in ten within %.2f s |"
            .formatted(times.length, times[times.length / 2], times[times.length * 9 / 10]));
    if (cap > 0) {
      rows.add(speedUp("all", results));
      rows.add(speedUp("the tenth that is slowest without it", hardest(this::off)));
      rows.add(speedUp("the tenth that is slowest with it", hardest(one -> one.repairs().get(0))));
      rows.add(
          "| found only without localisation | %d |"
              .formatted(
                  results.stream()
                      .filter(one -> one.unlocalised().isPresent() && !one.isRepaired())
                      .count()));
    }
    return String.join("\n", rows);
  }

  /** Among the repaired. Of those that tie at the cap, the slowest with localisation. */
  private List<RepairBenchmark.Result> hardest(ToDoubleFunction<RepairBenchmark.Result> time) {
    return results.stream()
        .filter(RepairBenchmark.Result::isRepaired)
        .sorted(
            Comparator.comparingDouble(time).thenComparing(one -> one.repairs().get(0)).reversed())
        .limit(Math.max(1, results.size() / 10))
        .toList();
  }

  private double off(RepairBenchmark.Result result) {
    return Math.min(cap, result.unlocalised().orElse(cap));
  }

  private String speedUp(String name, List<RepairBenchmark.Result> some) {
    double on = some.stream().mapToDouble(one -> one.repairs().get(0)).average().orElse(0);
    double off = some.stream().mapToDouble(this::off).average().orElse(0);
    return "| localisation, %s | a mean of %.2f s against %.2f s, with %d at the cap: %.1f times |"
        .formatted(name, on, off, some.stream().filter(one -> off(one) == cap).count(), off / on);
  }

  private static String counts(String name, List<RepairBenchmark.Result> some) {
    return "| %s | of %d, %d repaired and %d right on unseen inputs |"
        .formatted(
            name,
            some.size(),
            some.stream().filter(RepairBenchmark.Result::isRepaired).count(),
            some.stream().filter(RepairBenchmark.Result::isRight).count());
  }
}
