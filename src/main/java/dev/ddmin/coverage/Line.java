package dev.ddmin.coverage;

import java.nio.file.Path;

/** A line of a source file, counted from 1. */
public record Line(Path file, int number) {
  public static Line of(Point point) {
    return new Line(point.file(), point.line());
  }
}
