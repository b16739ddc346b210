package dev.ddmin.process;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import dev.ddmin.process.seccomp.Supervisor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A command in a session of its own. It has no terminal to wait for, and what it starts can be
 * found even after the parent has gone or has made a new process group.
 */
record SessionChild(long pid, InputStream out, InputStream err) implements Child {
  private static final int EINTR = 4;
  private static final int ENOEXEC = 8;
  // ENOMEM, ENFILE, EMFILE, and EAGAIN as Linux and macOS number it.
  private static final Set<Integer> EXHAUSTED = Set.of(12, 23, 24, Platform.isMac() ? 35 : 11);
  private static final int SIGKILL = 9;

  // Larger than any of the opaque structures of posix_spawn.
  private static final int OPAQUE_SIZE = 1024;
  private static final Memory ATTRIBUTES = attributes();

  static {
    ResourceLimits.forbidCores();
  }

  /**
   * One at a time: until a new process has loaded its program it holds every file that we have
   * open, and a candidate that is open for writing cannot be run.
   */
  static synchronized Child start(
      Command command, Map<String, String> environment, Optional<Supervisor.Client> client)
      throws IOException {
    int[] out = pipe();
    int[] err = pipe();
    int[] pid = new int[1];
    int error;
    try (Memory actions = new Memory(OPAQUE_SIZE)) {
      Libc.posixSpawnFileActionsInit(actions);
      Libc.posixSpawnFileActionsAdddup2(actions, out[1], 1);
      Libc.posixSpawnFileActionsAdddup2(actions, err[1], 2);
      if (Platform.isLinux()) {
        Libc.Gnu.posixSpawnFileActionsAddclosefromNp(actions, 3);
      }
      Libc.posixSpawnFileActionsAddopen(actions, 0, command.input().toString(), 0, 0);
      Libc.posixSpawnFileActionsAddchdirNp(actions, command.directory().toString());
      List<String> words = new ArrayList<>(command.words());
      error = spawn(pid, words, actions, environment, client);
      if (error == ENOEXEC) {
        words.addAll(0, List.of("/bin/sh", "-c", "exec \"$0\" \"$@\""));
        error = spawn(pid, words, actions, environment, client);
      }
      Libc.posixSpawnFileActionsDestroy(actions);
    }
    Libc.close(out[1]);
    Libc.close(err[1]);
    if (error != 0) {
      Libc.close(out[0]);
      Libc.close(err[0]);
      String message = "cannot start " + command.words().get(0) + ": " + Libc.strerror(error);
      throw EXHAUSTED.contains(error) ? new IOException(message) : new NotRunnable(message);
    }
    return new SessionChild(pid[0], new Pipe(out[0]), new Pipe(err[0]));
  }

  @Override
  public End await() throws IOException {
    int[] status = new int[1];
    long[] usage = new long[OPAQUE_SIZE / Long.BYTES];
    while (Libc.wait4((int) pid, status, 0, usage) < 0) {
      throwUnlessInterrupted();
    }
    int signal = status[0] & 0x7f;
    // It starts with the user's and the system's time. On macOS the microseconds are an int.
    Duration time =
        Duration.ofSeconds(usage[0] + usage[2])
            .plus((long) (int) usage[1] + (int) usage[3], ChronoUnit.MICROS);
    return new End(signal == 0 ? Exit.status((status[0] >> 8) & 0xff) : Exit.signal(signal), time);
  }

  @Override
  public List<Long> family() {
    return ProcessTable.matching(other -> Libc.getsid((int) other) == pid);
  }

  @Override
  public void kill() {
    Libc.kill((int) -pid, SIGKILL);
    // Other groups of the session may fork while they are being killed.
    Set<Long> killed = new HashSet<>();
    for (List<Long> left = family(); killed.addAll(left); left = family()) {
      left.forEach(member -> Libc.kill(member.intValue(), SIGKILL));
    }
  }

  private static int spawn(
      int[] pid,
      List<String> words,
      Pointer actions,
      Map<String, String> environment,
      Optional<Supervisor.Client> client) {
    List<String> variables = new ArrayList<>();
    environment.forEach((name, value) -> variables.add(name + "=" + value));
    try (Memory argv = strings(words);
        Memory envp = strings(variables)) {
      Pointer file = argv.getPointer(0);
      Supplier<Integer> call = () -> Libc.posixSpawnp(pid, file, actions, ATTRIBUTES, argv, envp);
      return client.isEmpty()
          ? call.get()
          : Supervisor.get(client.get().monitor().traces())
              .orElseThrow()
              .spawn(call, pid, client.get());
    }
  }

  /** An array of C strings that ends in NULL, with the strings behind it. */
  private static Memory strings(List<String> texts) {
    List<byte[]> strings = texts.stream().map(ByteText::encode).toList();
    int at = Long.BYTES * (strings.size() + 1);
    byte[] block = new byte[at + strings.stream().mapToInt(bytes -> bytes.length + 1).sum()];
    Memory memory = new Memory(block.length);
    ByteBuffer pointers = ByteBuffer.wrap(block).order(ByteOrder.nativeOrder());
    for (byte[] string : strings) {
      pointers.putLong(Pointer.nativeValue(memory) + at);
      System.arraycopy(string, 0, block, at, string.length);
      at += string.length + 1;
    }
    memory.write(0, block, 0, block.length);
    return memory;
  }

  /** A new session, with no signal blocked or ignored. */
  private static Memory attributes() {
    int resetSignals = 0x04 | 0x08;
    // On macOS, 0x4000 closes the other descriptors.
    int newSession = Platform.isMac() ? 0x400 | 0x4000 : 0x80;
    Memory attributes = new Memory(OPAQUE_SIZE);
    try (Memory signals = new Memory(OPAQUE_SIZE)) {
      Libc.posixSpawnattrInit(attributes);
      Libc.posixSpawnattrSetflags(attributes, (short) (resetSignals | newSession));
      Libc.sigemptyset(signals);
      Libc.posixSpawnattrSetsigmask(attributes, signals);
      Libc.sigfillset(signals);
      Libc.posixSpawnattrSetsigdefault(attributes, signals);
    }
    return attributes;
  }

  private static int[] pipe() throws IOException {
    int[] ends = new int[2];
    if (Libc.pipe(ends) != 0) {
      throw new IOException("cannot make a pipe: " + Libc.strerror(Native.getLastError()));
    }
    return ends;
  }

  private static void throwUnlessInterrupted() throws IOException {
    int error = Native.getLastError();
    if (error != EINTR) {
      throw new IOException(Libc.strerror(error));
    }
  }

  private static final class Pipe extends InputStream {
    private final int descriptor;

    Pipe(int descriptor) {
      this.descriptor = descriptor;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      byte[] buffer = offset == 0 ? target : new byte[length];
      int n;
      while ((n = (int) Libc.read(descriptor, buffer, length)) < 0) {
        throwUnlessInterrupted();
      }
      System.arraycopy(buffer, 0, target, offset, n);
      return n == 0 && length > 0 ? -1 : n;
    }

    @Override
    public void close() {
      Libc.close(descriptor);
    }
  }
}
