package dev.ddmin.input;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replacements of byte ranges that are made together. They ascend and do not overlap. */
public record Edit(List<Replacement> replacements) {
  public static final Edit NONE = new Edit(List.of());

  /** New bytes for the range from start up to end. */
  public record Replacement(int start, int end, Bytes text) {}

  public static Edit delete(int start, int end) {
    return new Edit(List.of(new Replacement(start, end, Bytes.EMPTY)));
  }

  public static Edit replace(Span range, Bytes text) {
    return new Builder().replace(range.start(), range.end(), text).build();
  }

  public boolean isEmpty() {
    return replacements.isEmpty();
  }

  /** Whether one replacement takes in all of a range. */
  public boolean covers(int start, int end) {
    int i = Sorted.firstFrom(replacements, Replacement::end, end);
    return i < replacements.size() && replacements.get(i).start <= start;
  }

  /** Whether anything in a range is replaced. */
  public boolean touches(int start, int end) {
    int i = Sorted.firstFrom(replacements, Replacement::end, start + 1);
    return i < replacements.size() && replacements.get(i).start < end;
  }

  /** The part of it that lies in a range, as an edit of that range alone. */
  public Edit within(int start, int end) {
    return new Edit(
        replacements.stream()
            .filter(r -> start <= r.start && r.end <= end)
            .map(r -> new Replacement(r.start - start, r.end - start, r.text))
            .toList());
  }

  /** This and another edit of the same text. */
  public Edit and(Edit other) {
    return isEmpty() ? other : new Builder().add(this).add(other).build();
  }

  /** By how many bytes this shortens what it is applied to. */
  public int gain() {
    int gain = 0;
    for (Replacement r : replacements) {
      gain += r.end - r.start - r.text.length();
    }
    return gain;
  }

  public Bytes apply(Bytes bytes) {
    byte[] result = new byte[bytes.length() - gain()];
    int read = 0;
    int written = 0;
    for (Replacement r : replacements) {
      bytes.copy(/* start= */ read, /* end= */ r.start, result, written);
      written += r.start - read;
      r.text.copy(0, r.text.length(), result, written);
      written += r.text.length();
      read = r.end;
    }
    bytes.copy(read, bytes.length(), result, written);
    return Bytes.wrap(result);
  }

  /** Gathers replacements in any order. One that lies inside another is dropped. */
  public static final class Builder {
    private final List<Replacement> gathered = new ArrayList<>();

    public Builder delete(int start, int end) {
      return replace(start, end, Bytes.EMPTY);
    }

    public Builder replace(int start, int end, Bytes text) {
      if (start < end || !text.isEmpty()) {
        gathered.add(new Replacement(start, end, text));
      }
      return this;
    }

    public Builder add(Edit edit) {
      gathered.addAll(edit.replacements);
      return this;
    }

    public Edit build() {
      gathered.sort(Comparator.comparingInt(Replacement::start).thenComparingInt(r -> -r.end));
      List<Replacement> disjoint = new ArrayList<>();
      int covered = 0;
      for (Replacement r : gathered) {
        if (r.start >= covered) {
          disjoint.add(r);
        } else if (r.end > covered) {
          disjoint.add(new Replacement(covered, r.end, r.text));
        }
        covered = Math.max(covered, r.end);
      }
      return new Edit(List.copyOf(disjoint));
    }
  }
}
