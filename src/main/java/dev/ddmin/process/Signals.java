package dev.ddmin.process;

import com.sun.jna.Platform;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/** The names of this system's signals. */
public final class Signals {
  private static final String LINUX =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
  private static final String BSD =
      "HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT CHLD"
          + " TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH INFO USR1 USR2";
  private static final List<String> NAMES = List.of((Platform.isLinux() ? LINUX : BSD).split(" "));

  private Signals() {}

  static String name(int number) {
    return number <= NAMES.size() ? "SIG" + NAMES.get(number - 1) : "signal " + number;
  }

  /** The signal written as {@code SEGV}, {@code SIGSEGV}, {@code segv} or {@code 11}. */
  public static OptionalInt parse(String text) {
    int number =
        text.matches("\\d\\d?")
            ? Integer.parseInt(text)
            : NAMES.indexOf(text.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "")) + 1;
    return number > 0 && number <= 64 ? OptionalInt.of(number) : OptionalInt.empty();
  }
}
