package dev.ddmin.engine;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Stands for a candidate's content.
 *
 * @param hash the first 128 bits of its SHA-256, in hexadecimal
 * @param size in the candidate's own units
 */
public record Digest(String hash, long size) {
  public static Digest of(Candidate candidate) {
    return new Digest(hash(candidate.parts()), candidate.size());
  }

  public static Digest of(String text) {
    return of(Bytes.utf8(text));
  }

  /** No two lists have the same, wherever their words begin and end. */
  public static Digest of(List<String> words) {
    return new Digest(hash(words.stream().map(Bytes::utf8)), words.size());
  }

  private static String hash(Stream<Bytes> parts) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      parts.forEachOrdered(
          part -> {
            sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(part.length()).array());
            sha.update(part.buffer());
          });
      return HexFormat.of().formatHex(sha.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }
}
