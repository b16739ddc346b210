package dev.ddmin.reduce.binary;

import dev.ddmin.input.Bytes;

/** A way to write a length. */
enum Word {
  BYTE(1, false),
  LITTLE_16(2, false),
  BIG_16(2, true),
  LITTLE_32(4, false),
  BIG_32(4, true);

  final int width;
  private final boolean bigEndian;

  Word(int width, boolean bigEndian) {
    this.width = width;
    this.bigEndian = bigEndian;
  }

  long read(Bytes data, int at) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (long) data.at(at + i) << shift(i);
    }
    return value;
  }

  Bytes write(long value) {
    byte[] bytes = new byte[width];
    for (int i = 0; i < width; i++) {
      bytes[i] = (byte) (value >> shift(i));
    }
    return Bytes.wrap(bytes);
  }

  private int shift(int index) {
    return Byte.SIZE * (bigEndian ? width - 1 - index : index);
  }
}
