package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.io.IOException;
import java.io.InputStream;

/** How much may yet be unpacked. */
final class Quota {
  /** The contents have passed a limit. */
  static final class Exceeded extends IOException {
    private static final long serialVersionUID = 1;

    Exceeded(long limit) {
      super("it unpacks to more than " + (limit >> 20) + " MiB or 100,000 files");
    }
  }

  // A tar in a gzip is unpacked twice, and a jar in that three times.
  private static final int REPEATS = 3;

  private final long limit;
  private long held;
  private long unpacked;
  private int files;

  Quota(long limit) {
    this.limit = limit;
  }

  /** Reads to the end, or only until that is too much. */
  Bytes read(InputStream in) throws IOException {
    byte[] content = in.readNBytes(Math.toIntExact(limit - held + 1));
    take(content.length);
    return Bytes.wrap(content);
  }

  void take(long bytes) throws Exceeded {
    held += bytes;
    unpacked += bytes;
    if (held > limit || unpacked > REPEATS * limit) {
      throw new Exceeded(limit);
    }
  }

  /** For a container that its contents are about to replace. */
  void release(long bytes) {
    held -= bytes;
  }

  void countFile() throws Exceeded {
    if (FileTree.isTooLarge(0, ++files)) {
      throw new Exceeded(limit);
    }
  }

  /** What a decoder may take for its dictionary. */
  int decoderKibibytes() {
    return Math.toIntExact((REPEATS * limit) >> 10);
  }
}
