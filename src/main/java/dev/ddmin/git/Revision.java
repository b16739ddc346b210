package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.util.stream.Stream;

/**
 * One test of a commit.
 *
 * @param size how far the commit comes after the good one
 * @param serial tells repeated tests apart, so that no cache answers for them
 */
public record Revision(String commit, long size, int serial) implements Candidate {
  @Override
  public Stream<Bytes> parts() {
    return Stream.of(Bytes.utf8(commit + "#" + serial));
  }

  @Override
  public String unit() {
    return "commit";
  }
}
