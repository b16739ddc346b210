package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The limits that commands inherit from this process. */
final class ResourceLimits {
  private static final int CORE = 4;
  private static final int OPEN_FILES = Platform.isMac() ? 8 : 7;

  private ResourceLimits() {}

  /** Thousands of crashes are to leave no core, and to reach no crash handler. */
  static void forbidCores() {
    long[] softAndHard = get(CORE);
    long soft = softAndHard[1] == 0 ? 0 : coreLimit(corePattern());
    Libc.setrlimit(CORE, new long[] {soft, softAndHard[1]});
  }

  /** Linux ignores the limit when it pipes cores to a program, unless that is one byte. */
  static long coreLimit(String corePattern) {
    return corePattern.startsWith("|") ? 1 : 0;
  }

  /** The launcher has Java leave this limit as the user had it, for the sake of local runs. */
  static void allowAllOpenFiles() {
    long hard = get(OPEN_FILES)[1];
    Libc.setrlimit(OPEN_FILES, new long[] {hard, hard});
  }

  private static long[] get(int resource) {
    long[] softAndHard = new long[2];
    Libc.getrlimit(resource, softAndHard);
    return softAndHard;
  }

  private static String corePattern() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/sys/kernel/core_pattern"), ISO_8859_1)) {
      return lines.findFirst().orElse("");
    } catch (IOException notLinux) {
      return "";
    }
  }
}
