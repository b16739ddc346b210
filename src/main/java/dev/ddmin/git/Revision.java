package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One test of a commit.
 *
 * @param commit its hash, or the name of a tree that {@link Versions} has
 * @param place how far the commit comes after the good one
 * @param serial tells repeated tests apart, so that no cache answers for them
 * @param decisive whether it verifies a culprit, and so must not rest on a stale build
 * @param test which one of a suite
 */
public record Revision(
    String commit, int place, int serial, boolean decisive, Optional<String> test)
    implements Candidate {
  /** For an oracle that is one test. */
  public Revision(String commit, int place, int serial, boolean decisive) {
    this(commit, place, serial, decisive, Optional.empty());
  }

  @Override
  public Stream<Bytes> parts() {
    return Stream.concat(Stream.of(commit + "#" + serial), test.stream()).map(Bytes::utf8);
  }

  @Override
  public long size() {
    return 1;
  }

  @Override
  public String unit() {
    return "commit";
  }
}
