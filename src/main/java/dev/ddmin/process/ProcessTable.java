package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Facts about running processes, mostly from Linux's {@code /proc}. */
final class ProcessTable {
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private static final Pattern PROPORTIONAL = Pattern.compile("\\bPss:\\s*(\\d+) kB");

  private ProcessTable() {}

  static List<Long> matching(LongPredicate test) {
    // This runs after every command, and listing /proc is much quicker than asking the JDK.
    String[] names = new File("/proc").list();
    if (names == null) {
      return ProcessHandle.allProcesses().map(ProcessHandle::pid).filter(test::test).toList();
    }
    List<Long> found = new ArrayList<>();
    for (String name : names) {
      if (Character.isDigit(name.charAt(0)) && test.test(Long.parseLong(name))) {
        found.add(Long.valueOf(name));
      }
    }
    return found;
  }

  /** The bytes of memory that these processes hold. */
  static long resident(List<Long> pids) {
    return pids.stream().mapToLong(pid -> size(pid, "status", RESIDENT)).sum();
  }

  /** The same, with a page that they share counted once. */
  static long proportional(List<Long> pids) {
    return pids.stream().mapToLong(ProcessTable::proportionalSize).sum();
  }

  static Map<String, String> environment(long pid) {
    return Inherited.variables(read(pid, "environ"));
  }

  static List<String> commandLine(long pid) {
    return ByteText.split(read(pid, "cmdline"));
  }

  private static long proportionalSize(long pid) {
    long size = size(pid, "smaps_rollup", PROPORTIONAL);
    return size > 0 ? size : size(pid, "status", RESIDENT);
  }

  private static long size(long pid, String file, Pattern field) {
    Matcher line = field.matcher(new String(read(pid, file), ISO_8859_1));
    return line.find() ? Long.parseLong(line.group(1)) << 10 : 0;
  }

  private static byte[] read(long pid, String file) {
    try {
      return Files.readAllBytes(Path.of("/proc/" + pid, file));
    } catch (IOException goneOrNotOurs) {
      return new byte[0];
    }
  }
}
