package dev.ddmin.engine;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Stands for a candidate's content.
 *
 * @param hash the first 128 bits of its SHA-256, in hexadecimal
 * @param size in the candidate's own units
 */
public record Digest(String hash, long size) {
  public static Digest of(Candidate candidate) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      candidate
          .parts()
          .forEachOrdered(
              part -> {
                sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length()).array());
                sha.update(part.buffer());
              });
      return new Digest(HexFormat.of().formatHex(sha.digest(), 0, 16), candidate.size());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  public static Digest of(String text) {
    return of(Bytes.utf8(text));
  }
}
