package dev.ddmin.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, in no particular encoding. */
public final class Bytes implements Candidate, Comparable<Bytes> {
  public static final Bytes EMPTY = new Bytes(new byte[0]);

  // The JDK copies each write into a native buffer of the same size, so big writes go in pieces.
  private static final int WRITE_SIZE = 1 << 18;

  private final byte[] array;

  private Bytes(byte[] array) {
    this.array = array;
  }

  /** Takes the array over without a copy: the caller must not change it afterwards. */
  public static Bytes wrap(byte[] array) {
    return new Bytes(array);
  }

  public static Bytes utf8(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  /** The inverse of {@link #latin1(int, int)}. */
  public static Bytes ofLatin1(String text) {
    return new Bytes(text.getBytes(ISO_8859_1));
  }

  public int length() {
    return array.length;
  }

  @Override
  public long size() {
    return array.length;
  }

  @Override
  public Stream<Bytes> parts() {
    return Stream.of(this);
  }

  public boolean isEmpty() {
    return array.length == 0;
  }

  /** The byte at this offset, from 0 to 255. */
  public int at(int offset) {
    return array[offset] & 0xff;
  }

  public Bytes slice(int start, int end) {
    return new Bytes(Arrays.copyOfRange(array, start, end));
  }

  /** These bytes but for those at the marked offsets. */
  public Bytes without(BitSet gone) {
    byte[] rest = new byte[array.length - gone.cardinality()];
    int written = 0;
    for (int at = gone.nextClearBit(0); at < array.length; ) {
      int next = gone.nextSetBit(at);
      int end = next < 0 ? array.length : next;
      System.arraycopy(array, at, rest, written, end - at);
      written += end - at;
      at = gone.nextClearBit(end);
    }
    return new Bytes(rest);
  }

  /** All of it, as {@link #latin1(int, int)}. */
  public String latin1() {
    return latin1(0, array.length);
  }

  /** A range as a string with one char for each byte, which loses nothing. */
  public String latin1(int start, int end) {
    return new String(array, start, end - start, ISO_8859_1);
  }

  public String base64() {
    return Base64.getEncoder().encodeToString(array);
  }

  public InputStream stream() {
    return new ByteArrayInputStream(array);
  }

  /** A read-only view. */
  public ByteBuffer buffer() {
    return ByteBuffer.wrap(array).asReadOnlyBuffer();
  }

  public void writeTo(OutputStream out) throws IOException {
    for (int at = 0; at < array.length; at += WRITE_SIZE) {
      out.write(array, at, Math.min(WRITE_SIZE, array.length - at));
    }
  }

  void copy(int start, int end, byte[] target, int offset) {
    System.arraycopy(array, start, target, offset, end - start);
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(array, other.array);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that && Arrays.equals(array, that.array);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(array);
  }

  /** The bytes read as UTF-8, for people. This loses what is not valid UTF-8. */
  @Override
  public String toString() {
    return new String(array, UTF_8);
  }
}
