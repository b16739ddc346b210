package dev.ddmin.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The verdicts so far, by content. */
public final class Cache {
  private final Map<Digest, Verdict> verdicts;
  private final BiConsumer<Digest, Verdict> recorder;

  /** An empty cache that lives in memory only. */
  public Cache() {
    this(Map.of(), (digest, verdict) -> {});
  }

  Cache(Map<Digest, Verdict> earlier, BiConsumer<Digest, Verdict> recorder) {
    this.verdicts = new HashMap<>(earlier);
    this.recorder = recorder;
  }

  public Optional<Verdict> get(Digest digest) {
    return Optional.ofNullable(verdicts.get(digest));
  }

  void put(Digest digest, Verdict verdict) {
    verdicts.put(digest, verdict);
    recorder.accept(digest, verdict);
  }
}
