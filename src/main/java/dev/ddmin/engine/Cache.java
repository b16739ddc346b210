package dev.ddmin.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The verdicts so far, by content. */
public final class Cache {
  private final Map<Digest, Verdict> verdicts;
  private final BiConsumer<Digest, Verdict> recorder;
  private boolean mixed;

  /** An empty cache that lives in memory only. */
  public Cache() {
    this(Map.of(), (digest, verdict) -> {});
  }

  /** A cache that starts with earlier verdicts, and tells the recorder of each new run. */
  public Cache(Map<Digest, Verdict> earlier, BiConsumer<Digest, Verdict> recorder) {
    this.verdicts = new HashMap<>(earlier);
    this.recorder = recorder;
    mixed = earlier.values().stream().anyMatch(Verdict::isMixed);
  }

  public Optional<Verdict> get(Digest digest) {
    return Optional.ofNullable(verdicts.get(digest));
  }

  /** Whether some candidate both failed and did not. */
  boolean isMixed() {
    return mixed;
  }

  /** Adds one run. */
  public void put(Digest digest, Verdict verdict) {
    mixed |= verdicts.merge(digest, verdict, Verdict::plus).isMixed();
    recorder.accept(digest, verdict);
  }
}
