package dev.ddmin.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The verdicts so far, by content. */
public final class Cache {
  /** One run of one candidate. */
  public record Run(Digest digest, Verdict verdict) {}

  private final List<Run> runs = new ArrayList<>();
  private final Map<Digest, Verdict> verdicts = new HashMap<>();
  private final Consumer<Run> onAdded;
  private final Consumer<List<Run>> onReplaced;
  private int earlier;
  private boolean mixed;
  // The runs from this one on came after the last failure that no run contradicted.
  private int doubtfulFrom;

  /** An empty cache that lives in memory only. */
  public Cache() {
    this(List.of(), run -> {}, all -> {});
  }

  /** A cache that starts with earlier runs, and tells of each new one, and of forgetting some. */
  public Cache(List<Run> earlier, Consumer<Run> onAdded, Consumer<List<Run>> onReplaced) {
    earlier.forEach(this::add);
    this.earlier = earlier.size();
    this.onAdded = onAdded;
    this.onReplaced = onReplaced;
  }

  public Optional<Verdict> get(Digest digest) {
    return Optional.ofNullable(verdicts.get(digest));
  }

  /** Adds one run. */
  public void put(Digest digest, Verdict verdict) {
    Run run = new Run(digest, verdict);
    add(run);
    onAdded.accept(run);
  }

  /** Forgets the runs that it started with. */
  public void forgetEarlier() {
    List<Run> later = List.copyOf(runs.subList(earlier, runs.size()));
    earlier = 0;
    replace(later);
  }

  /** Whether some candidate both failed and did not. */
  boolean isMixed() {
    return mixed;
  }

  /**
   * How many runs of this candidate missed its failure, if every run that contradicts another is in
   * one spell in which nothing failed; or else 0.
   */
  int missesInOneSpell(Digest failing) {
    int end = endOfSpell();
    boolean later =
        runs.subList(end, runs.size()).stream()
            .anyMatch(
                run -> run.verdict.failures() == 0 && get(run.digest).orElseThrow().isMixed());
    return later
        ? 0
        : (int)
            runs.subList(doubtfulFrom, end).stream()
                .filter(run -> run.digest.equals(failing))
                .count();
  }

  /** Forgets the runs between the last failure before a contradiction and the first after it. */
  void forgetSpell() {
    int end = endOfSpell();
    List<Run> kept = new ArrayList<>(runs);
    kept.subList(doubtfulFrom, end).clear();
    earlier -= Math.max(0, Math.min(earlier, end) - doubtfulFrom);
    replace(kept);
  }

  private int endOfSpell() {
    int end = doubtfulFrom;
    while (end < runs.size() && runs.get(end).verdict.failures() == 0) {
      end++;
    }
    return end;
  }

  private void add(Run run) {
    runs.add(run);
    mixed |= verdicts.merge(run.digest, run.verdict, Verdict::plus).isMixed();
    if (!mixed && run.verdict.failures() > 0) {
      doubtfulFrom = runs.size();
    }
  }

  private void replace(List<Run> kept) {
    runs.clear();
    verdicts.clear();
    mixed = false;
    doubtfulFrom = 0;
    kept.forEach(this::add);
    onReplaced.accept(kept);
  }
}
