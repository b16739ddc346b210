package dev.ddmin.process.seccomp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.process.seccomp.Access.Kind;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Set;

/** A system call that waits for an answer. */
final class Notification {
  private static final int O_ACCMODE = 3;
  private static final int O_CREAT = 0x40;
  private static final int O_EXCL = 0x80;
  private static final int O_TRUNC = 0x200;
  private static final int O_APPEND = 0x400;
  private static final int O_PATH = 0x200000;
  static final int WRITING_FLAGS = O_ACCMODE | O_CREAT | O_TRUNC;
  private static final int RENAME_NOREPLACE = 1;
  private static final int AT_FDCWD = -100;
  private static final int AF_UNIX = 1;
  private static final int PATH_MAX = 4096;
  private static final int MAX_LINKS = 40;
  private static final Path ROOT = Path.of("/");
  private static final Set<Path> SELF = Set.of(Path.of("/proc/self"), Path.of("/proc/thread-self"));

  private final Syscall call;
  private final long pid;
  private final Path proc;
  private final long[] arguments;
  private final Monitor monitor;

  Notification(Syscall call, long pid, long[] arguments, Monitor monitor) {
    this.call = call;
    this.pid = pid;
    this.proc = Path.of("/proc/" + pid);
    this.arguments = arguments;
    this.monitor = monitor;
  }

  /** Asks the monitor about each path of the call. */
  boolean isAllowed() throws IOException {
    int next = call.path + 1;
    return switch (call.form) {
      case OPEN -> allows(opening(arguments[next]));
      case OPEN_HOW -> allows(opening(read(arguments[next], Long.BYTES).getLong(0)));
      case TRUNCATE -> allows(Kind.TRUNCATE);
      case REMOVE -> allows(Kind.REMOVE);
      case CREATE -> allows(Kind.CREATE);
      case STAT -> allows(Kind.STAT);
      case EXECUTE -> allows(Kind.EXECUTE);
      case LIST -> allows(Kind.LIST);
      case CONNECT ->
          read(arguments[1], Short.BYTES).getShort(0) != AF_UNIX
              || allows(Kind.READ, -1, string(arguments[1] + Short.BYTES));
      case SETSID -> true;
      case RENAME -> {
        boolean keeps = call == Syscall.RENAMEAT2 && (arguments[4] & RENAME_NOREPLACE) != 0;
        boolean hasBase = call.base >= 0;
        yield allows(Kind.REMOVE)
            && allows(keeps ? Kind.RENAME : Kind.REPLACE, hasBase ? 2 : -1, hasBase ? 3 : 1);
      }
    };
  }

  private static Kind opening(long flags) {
    if ((flags & O_PATH) != 0) {
      return Kind.STAT;
    }
    if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) {
      return Kind.CREATE;
    }
    if ((flags & O_TRUNC) != 0) {
      return Kind.TRUNCATE;
    }
    if ((flags & WRITING_FLAGS) == 0) {
      return Kind.READ;
    }
    return (flags & O_APPEND) != 0 || (flags & O_ACCMODE) == 0 ? Kind.APPEND : Kind.UPDATE;
  }

  private boolean allows(Kind kind) throws IOException {
    return allows(kind, call.base, call.path);
  }

  private boolean allows(Kind kind, int base, int path) throws IOException {
    return allows(kind, base, path < 0 ? "." : string(arguments[path]));
  }

  private boolean allows(Kind kind, int base, String text) throws IOException {
    if (text.isEmpty()) {
      return true;
    }
    boolean relative = !text.startsWith("/");
    int descriptor = base < 0 ? AT_FDCWD : (int) arguments[base];
    Path start =
        relative
            ? Files.readSymbolicLink(
                proc.resolve(descriptor == AT_FDCWD ? "cwd" : "fd/" + descriptor))
            : ROOT;
    // A descriptor may be that of a pipe or a socket.
    return !start.isAbsolute()
        || monitor.allows(new Access(kind, resolve(start, text, kind), relative, pid));
  }

  /** Looks a path up as the kernel is about to, for that process and not for this one. */
  private Path resolve(Path start, String text, Kind kind) throws IOException {
    Deque<Path> names = new ArrayDeque<>();
    for (String name : text.split("/+", -1)) {
      if (!name.isEmpty()) {
        names.add(name(name));
      }
    }
    Path at = start;
    int links = 0;
    while (!names.isEmpty()) {
      at = at.resolve(names.pop()).normalize();
      at = SELF.contains(at) ? proc : at;
      monitor.visits(
          new Access(names.isEmpty() ? kind : Kind.STAT, at, !text.startsWith("/"), pid));
      if ((kind.followsLink() || !names.isEmpty())
          && Files.isSymbolicLink(at)
          && links++ < MAX_LINKS) {
        Path target = Files.readSymbolicLink(at);
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          names.push(target.getName(i));
        }
        at = target.isAbsolute() ? ROOT : at.resolve("..").normalize();
      }
    }
    return at;
  }

  /** Only a URI can give Java a name that is no text. */
  private static Path name(String bytes) {
    if (bytes.chars().allMatch(c -> c < 0x80)) {
      return Path.of(bytes);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(bytes.getBytes(ISO_8859_1));
    return Path.of(URI.create("file:///" + escaped)).getName(0);
  }

  /** With a char for each byte. */
  private String string(long address) throws IOException {
    byte[] bytes = read(address, PATH_MAX).array();
    int length = 0;
    while (length < bytes.length && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, ISO_8859_1);
  }

  /** What lies past the mapping reads as zeros. */
  private ByteBuffer read(long address, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    try (FileChannel memory = FileChannel.open(proc.resolve("mem"))) {
      // ARM lets a pointer carry a tag in its top byte.
      memory.read(bytes, address << 8 >>> 8);
    }
    return bytes;
  }
}
