package dev.ddmin.debug.translate;

/** Thrown up to the nearest expression, or else function, that can be left to the real program. */
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Untranslatable() {
    super(null, null, false, false);
  }

  static void unless(boolean condition) {
    if (!condition) {
      throw new Untranslatable();
    }
  }
}
