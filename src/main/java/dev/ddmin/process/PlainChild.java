package dev.ddmin.process;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A command started by the JDK, for where {@link Libc} cannot load. It shares our session, and a
 * signal shows as an exit status of 128 and up.
 */
record PlainChild(Process process) implements Child {
  static synchronized Child start(Command command, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", "ulimit -c 0; exec \"$0\" \"$@\"");
    builder.command().addAll(command.words());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.directory(command.directory().toFile()).redirectInput(command.input().toFile());
    return new PlainChild(builder.start());
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public InputStream out() {
    return process.getInputStream();
  }

  @Override
  public InputStream err() {
    return process.getErrorStream();
  }

  @Override
  public End await() throws InterruptedException {
    return new End(Exit.status(process.waitFor()), Duration.ZERO);
  }

  @Override
  public List<Long> family() {
    return members().stream().map(ProcessHandle::pid).toList();
  }

  @Override
  public void kill() {
    members().forEach(ProcessHandle::destroyForcibly);
  }

  private List<ProcessHandle> members() {
    return process.isAlive()
        ? Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList()
        : List.of();
  }
}
