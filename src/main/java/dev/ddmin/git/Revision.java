package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.util.stream.Stream;

/**
 * One test of a commit.
 *
 * @param place how far the commit comes after the good one
 * @param serial tells repeated tests apart, so that no cache answers for them
 * @param decisive whether it verifies a culprit, and so must not rest on a stale build
 */
public record Revision(String commit, int place, int serial, boolean decisive)
    implements Candidate {
  @Override
  public Stream<Bytes> parts() {
    return Stream.of(Bytes.utf8(commit + "#" + serial));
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
