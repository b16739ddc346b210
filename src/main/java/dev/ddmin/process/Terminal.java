package dev.ddmin.process;

/** Tells which of this process's streams a person is looking at. */
public final class Terminal {
  private Terminal() {}

  public static boolean isStandardOutput() {
    return is(1);
  }

  public static boolean isStandardError() {
    return is(2);
  }

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other test.
  private static boolean is(int descriptor) {
    return Libc.AVAILABLE ? Libc.isatty(descriptor) == 1 : System.console() != null;
  }
}
