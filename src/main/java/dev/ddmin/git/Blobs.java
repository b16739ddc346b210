package dev.ddmin.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.DeflaterOutputStream;

/** Names and stores contents as git does. */
public final class Blobs {
  private Blobs() {}

  /** The name of a content, by SHA-1 or SHA-256. */
  public static String id(Bytes content, String algorithm) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      digest.update(header(content));
      digest.update(content.buffer());
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java has both of git's hashes", e);
    }
  }

  /** Returns its name. Git's own command would touch the user's copy of an object that is known. */
  static String store(Bytes content, String algorithm, Path objects) throws IOException {
    String id = id(content, algorithm);
    Path file =
        Files.createDirectories(objects.resolve(id.substring(0, 2))).resolve(id.substring(2));
    Files.deleteIfExists(file);
    try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(file))) {
      out.write(header(content));
      content.writeTo(out);
    }
    return id;
  }

  private static byte[] header(Bytes content) {
    return ("blob " + content.length() + "\0").getBytes(US_ASCII);
  }
}
