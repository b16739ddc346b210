package dev.ddmin.cli;

import dev.ddmin.process.Inherited;

/** Turns an old Java away in plain words. It is compiled for Java 8, so that one can load it. */
public final class Launcher {
  private static final int JAVA_17_CLASSES = 61;

  private Launcher() {}

  public static void main(String[] args) throws InterruptedException {
    if (Double.parseDouble(System.getProperty("java.class.version")) < JAVA_17_CLASSES) {
      System.err.println(
          "ddmin: needs Java 17 or newer, but "
              + System.getProperty("java.home")
              + " is Java "
              + System.getProperty("java.version")
              + ". Set JAVA_HOME to a newer one.");
      System.exit(3);
    }
    // Java's word for a user with no account, as in a container. It would become a directory here.
    if (System.getProperty("user.home").equals("?")) {
      System.setProperty("user.home", System.getenv().getOrDefault("HOME", "/nonexistent"));
    }
    Main.main(Inherited.arguments(args));
  }
}
