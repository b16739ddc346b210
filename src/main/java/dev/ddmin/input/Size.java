package dev.ddmin.input;

import java.util.Arrays;
import java.util.Comparator;

/** The one key that says which of two candidates is smaller. Layout counts for nothing in it. */
public final class Size {
  /** Fewer bytes other than white space; among as many, the lower bytes, so 1001 before 9999. */
  public static final Comparator<Candidate> ORDER =
      Comparator.<Candidate>comparingLong(Size::nonBlank)
          .thenComparing(Size::withoutBlanks, Arrays::compareUnsigned);

  private Size() {}

  public static boolean isSmaller(Candidate one, Candidate other) {
    return ORDER.compare(one, other) < 0;
  }

  public static long nonBlank(Candidate candidate) {
    return candidate.parts().mapToLong(part -> nonBlank(part, 0, part.length())).sum();
  }

  public static int nonBlank(Bytes bytes, int start, int end) {
    int count = 0;
    for (int at = start; at < end; at++) {
      count += Unit.isBlank(bytes.at(at)) ? 0 : 1;
    }
    return count;
  }

  private static byte[] withoutBlanks(Candidate candidate) {
    byte[] kept = new byte[Math.toIntExact(nonBlank(candidate))];
    int count = 0;
    for (Bytes part : candidate.parts().toList()) {
      for (int at = 0; at < part.length(); at++) {
        if (!Unit.isBlank(part.at(at))) {
          kept[count++] = (byte) part.at(at);
        }
      }
    }
    return kept;
  }
}
