package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Facts about running processes, mostly from Linux's {@code /proc}. */
final class ProcessTable {
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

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

  static long residentBytes(long pid) {
    Matcher line = RESIDENT.matcher(read(pid, "status"));
    return line.find() ? Long.parseLong(line.group(1)) << 10 : 0;
  }

  static boolean hasVariable(long pid, String name, String value) {
    return read(pid, "environ").contains(name + "=" + value + "\0");
  }

  private static String read(long pid, String file) {
    try {
      return Files.readString(Path.of("/proc/" + pid, file), ISO_8859_1);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }
}
