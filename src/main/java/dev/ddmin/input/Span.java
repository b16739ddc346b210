package dev.ddmin.input;

/** The range of bytes from start up to end. */
public record Span(int start, int end) {
  public int length() {
    return end - start;
  }

  public Span plus(int offset) {
    return new Span(start + offset, end + offset);
  }
}
