package dev.ddmin.process;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the user started ddmin with, before the launcher's shell and Java changed it. */
public final class Inherited {
  private static final Map<String, String> ENVIRONMENT = readEnvironment();

  private Inherited() {}

  /** Its values are {@link ByteText}. */
  public static Map<String, String> environment() {
    return new LinkedHashMap<>(ENVIRONMENT);
  }

  /** The arguments of {@code main} as {@link ByteText}, where Linux still has their bytes. */
  public static String[] arguments(String[] decoded) {
    if (String.join("", decoded).indexOf(0xfffd) < 0) {
      return decoded;
    }
    List<String> all = ProcessTable.commandLine(ProcessHandle.current().pid());
    return all.size() < decoded.length
        ? decoded
        : all.subList(all.size() - decoded.length, all.size()).toArray(String[]::new);
  }

  static Map<String, String> variables(byte[] list) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String entry : ByteText.split(list)) {
      int equals = entry.indexOf('=');
      if (equals > 0) {
        variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return variables;
  }

  /** The launcher passes it in base64, a line in each of so many variables. */
  private static Map<String, String> readEnvironment() {
    int lines = Integer.getInteger("ddmin.environment", 0);
    StringBuilder encoded = new StringBuilder();
    for (int i = 1; i <= lines; i++) {
      encoded.append(System.getenv("DDMIN_ENVIRONMENT_" + i));
    }
    return lines == 0 ? System.getenv() : variables(Base64.getDecoder().decode(encoded.toString()));
  }
}
