package dev.ddmin.engine;

import dev.ddmin.input.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * Stands for a candidate's content.
 *
 * @param hash the first 128 bits of its SHA-256, in hexadecimal
 * @param size its length in bytes
 */
public record Digest(String hash, long size) {
  public static Digest of(Bytes bytes) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(bytes.buffer());
      return new Digest(HexFormat.of().formatHex(sha.digest(), 0, 16), bytes.length());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has SHA-256", e);
    }
  }

  public static Digest of(String text) {
    return of(Bytes.utf8(text));
  }
}
