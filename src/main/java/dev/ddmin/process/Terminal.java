package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which of this process's streams a person is looking at, and through what window. */
public final class Terminal {
  private static final int IN = 0;
  private static final int OUT = 1;
  private static final int ERR = 2;
  private static final Size USUAL = new Size(24, 80);
  private static final Map<Integer, Boolean> ANSWERS = new ConcurrentHashMap<>();

  /** A window, in character cells. */
  public record Size(int rows, int columns) {}

  /** Where this process stands to the terminal on its standard error. */
  public enum Job {
    FOREGROUND,
    BACKGROUND,
    /** It is not our controlling terminal, or the system will not say. */
    UNKNOWN
  }

  private Terminal() {}

  public static boolean isStandardInput() {
    return is(IN);
  }

  public static boolean isStandardOutput() {
    return is(OUT);
  }

  public static boolean isStandardError() {
    return is(ERR);
  }

  /** The present size of the terminal on standard error; 24 by 80 if it has none. */
  public static Size size() {
    Size size = Libc.AVAILABLE ? Libc.Window.size(ERR) : sizeFromStty();
    return size.rows > 0 && size.columns > 0 ? size : USUAL;
  }

  public static Job job() {
    if (Libc.AVAILABLE) {
      return job(Libc.getpgrp(), Libc.tcgetpgrp(ERR));
    }
    try {
      String stat = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
      // After the name: state, parent, group, session, terminal, the terminal's group.
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      return job(Integer.parseInt(fields[2]), Integer.parseInt(fields[5]));
    } catch (IOException e) {
      return Job.UNKNOWN;
    }
  }

  private static Job job(int group, int inFront) {
    return inFront <= 0 ? Job.UNKNOWN : inFront == group ? Job.FOREGROUND : Job.BACKGROUND;
  }

  private static boolean is(int descriptor) {
    return Libc.AVAILABLE
        ? Libc.isatty(descriptor) == 1
        : ANSWERS.computeIfAbsent(descriptor, Terminal::askShell);
  }

  // System.console() speaks of standard input and output together, and never of standard error.
  private static boolean askShell(int descriptor) {
    try {
      Process test = new ProcessBuilder("sh", "-c", "test -t " + descriptor).inheritIO().start();
      return test.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  private static Size sizeFromStty() {
    try {
      Process stty =
          new ProcessBuilder("sh", "-c", "stty size <&2 2>/dev/null")
              .redirectError(Redirect.INHERIT)
              .start();
      if (stty.waitFor(1, SECONDS)) {
        String answer = new String(stty.getInputStream().readAllBytes(), ISO_8859_1);
        Matcher size = Pattern.compile("(\\d{1,5}) (\\d{1,5})\\s*").matcher(answer);
        if (size.matches()) {
          return new Size(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
        }
      }
      stty.destroyForcibly();
    } catch (IOException e) {
      return USUAL;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return USUAL;
  }
}
