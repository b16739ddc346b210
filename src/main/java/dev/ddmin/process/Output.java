package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** One stream of a command. However much it prints, only the first and last 4 MiB are kept. */
public final class Output {
  private static final int KEPT = 4 << 20;

  private final Head head = new Head();
  private final CRC32C checksum = new CRC32C();
  private byte[] ring = new byte[0];
  private long afterHead;

  /** Gives a byte without a copy of them all. */
  private static final class Head extends ByteArrayOutputStream {
    byte at(int offset) {
      return buf[offset];
    }
  }

  static Output of(String text) {
    Output output = new Output();
    byte[] bytes = text.getBytes(UTF_8);
    output.add(bytes, bytes.length);
    return output;
  }

  /** What was kept, read as UTF-8. */
  public String text() {
    return new String(kept(), UTF_8);
  }

  /** How many bytes were printed. */
  public synchronized long length() {
    return head.size() + afterHead;
  }

  /** Bytes within the first or the last 4 MiB, with one char for each. */
  public synchronized String latin1(long start, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      long at = start + i;
      bytes[i] = at < KEPT ? head.at((int) at) : ring[(int) (at % KEPT)];
    }
    return new String(bytes, ISO_8859_1);
  }

  /** Whether the same was printed. A part that was dropped counts by its length and checksum. */
  public boolean sameAs(Output other) {
    return afterHead == other.afterHead
        && checksum.getValue() == other.checksum.getValue()
        && Arrays.equals(kept(), other.kept());
  }

  void drain(InputStream stream) throws IOException {
    try (stream) {
      byte[] buffer = new byte[1 << 13];
      for (int n = stream.read(buffer); n >= 0; n = stream.read(buffer)) {
        add(buffer, n);
      }
    }
  }

  /** Takes in the first bytes of the array. */
  public synchronized void add(byte[] bytes, int length) {
    checksum.update(bytes, 0, length);
    int at = Math.min(length, KEPT - head.size());
    head.write(bytes, 0, at);
    if (at < length && ring.length == 0) {
      ring = new byte[KEPT];
    }
    while (at < length) {
      int offset = (int) (afterHead % KEPT);
      int n = Math.min(length - at, KEPT - offset);
      System.arraycopy(bytes, at, ring, offset, n);
      at += n;
      afterHead += n;
    }
  }

  private synchronized byte[] kept() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.writeBytes(head.toByteArray());
    int offset = (int) (afterHead % KEPT);
    if (afterHead >= KEPT) {
      all.write(ring, offset, KEPT - offset);
    }
    all.write(ring, 0, offset);
    return all.toByteArray();
  }
}
