package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** A shell that outlives this process, however it ends, and cleans up after it. */
final class Watchdog implements AutoCloseable {
  private static final Path SETSID = Path.of("/usr/bin/setsid");

  private final Process shell;

  /**
   * Starts watching.
   *
   * @param mark how a variable starts that all our commands have in their environment
   * @param litter the paths to remove at the end
   */
  Watchdog(String mark, List<Path> litter) throws IOException {
    String script = IOUtils.resourceToString("/dev/ddmin/process/watchdog.sh", UTF_8);
    ProcessBuilder builder =
        new ProcessBuilder(detached(List.of("/bin/sh", "-c", script, "ddmin-watchdog", mark)));
    litter.forEach(path -> builder.command().add(path.toAbsolutePath().toString()));
    shell = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  /** A command in a session of its own, where it survives a KILL to our whole process group. */
  static List<String> detached(List<String> words) {
    List<String> command = new ArrayList<>(words);
    if (Files.isExecutable(SETSID)) {
      command.add(0, SETSID.toString());
    }
    return command;
  }

  void watchClient(long pid) {
    tell("c " + pid + "\n");
  }

  void watch(long session) {
    tell("+ " + session + "\n");
  }

  void forget(long session) {
    tell("- " + session + "\n");
  }

  private synchronized void tell(String line) {
    try {
      shell.getOutputStream().write(line.getBytes(US_ASCII));
      shell.getOutputStream().flush();
    } catch (IOException ignored) {
      // Somebody killed the watchdog. The search is sound without it.
    }
  }

  /** Returns when the clean-up is done. */
  @Override
  public void close() {
    IOUtils.closeQuietly(shell.getOutputStream());
    shell.onExit().join();
  }
}
