package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of container, known by their first bytes. Telling them loads no library. */
enum Format {
  GZIP("\037\213\010"),
  BZIP2("BZh[1-9](1AY&SY|\027rE8P\220)"),
  XZ("\3757zXZ\0"),
  ZIP("PK\3\4"),
  TAR("(?s).{257}ustar(\0|  \0)");

  private static final int HEAD = 265;

  private final Pattern magic;

  Format(String magic) {
    this.magic = Pattern.compile(magic);
  }

  static Optional<Format> of(Bytes bytes) {
    String head = bytes.latin1(0, Math.min(HEAD, bytes.length()));
    for (Format format : values()) {
      if (format.magic.matcher(head).lookingAt()) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }
}
