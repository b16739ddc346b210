package dev.ddmin.process;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.util.Locale;
import java.util.Map;

/** The C functions that Java lacks. {@code fooBar} here is {@code foo_bar} there. */
final class Libc {
  /** False without JNA's native part, and with a glibc older than 2.34. */
  static final boolean AVAILABLE = load();

  private Libc() {}

  private static boolean load() {
    try {
      // Spares JNA a run of ldconfig.
      System.getProperties().putIfAbsent("jna.platform.library.path", "");
      FunctionMapper names =
          (library, method) -> method.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
      NativeLibrary libc =
          NativeLibrary.getInstance(
              Platform.C_LIBRARY_NAME,
              Map.of(
                  Library.OPTION_FUNCTION_MAPPER, names, Library.OPTION_STRING_ENCODING, "UTF-8"));
      Native.register(Libc.class, libc);
      if (Platform.isLinux()) {
        Native.register(Gnu.class, libc);
      }
      return Native.POINTER_SIZE == Long.BYTES && (Platform.isLinux() || Platform.isMac());
    } catch (LinkageError e) {
      return false;
    }
  }

  static native int posixSpawnp(
      int[] pid, Pointer file, Pointer actions, Pointer attributes, Pointer argv, Pointer envp);

  static native int posixSpawnFileActionsInit(Pointer actions);

  static native int posixSpawnFileActionsDestroy(Pointer actions);

  static native int posixSpawnFileActionsAdddup2(Pointer actions, int from, int to);

  static native int posixSpawnFileActionsAddopen(
      Pointer actions, int descriptor, String path, int flags, int mode);

  static native int posixSpawnFileActionsAddchdirNp(Pointer actions, String path);

  static native int posixSpawnattrInit(Pointer attributes);

  static native int posixSpawnattrSetflags(Pointer attributes, short flags);

  static native int posixSpawnattrSetsigmask(Pointer attributes, Pointer signals);

  static native int posixSpawnattrSetsigdefault(Pointer attributes, Pointer signals);

  static native int sigemptyset(Pointer signals);

  static native int sigfillset(Pointer signals);

  static native int pipe(int[] descriptors);

  static native long read(int descriptor, byte[] buffer, long count);

  static native int close(int descriptor);

  static native int wait4(int pid, int[] status, int options, long[] usage);

  static native int kill(int pid, int signal);

  static native int getsid(int pid);

  static native int getrlimit(int resource, long[] limits);

  static native int setrlimit(int resource, long[] limits);

  static native int isatty(int descriptor);

  static native int getpgrp();

  static native int tcgetpgrp(int descriptor);

  static native String strerror(int error);

  /** Only an interface can map a variadic function, which ARM Macs call in a way of their own. */
  interface Window extends Library {
    Window LIBC = Native.load(Platform.C_LIBRARY_NAME, Window.class);
    long TIOCGWINSZ =
        Platform.isMac() || Platform.isPPC() || Platform.isMIPS() ? 0x40087468 : 0x5413;

    int ioctl(int descriptor, long request, Object... arguments);

    /** Zero by zero if it is not known. */
    static Terminal.Size size(int descriptor) {
      short[] size = new short[4];
      LIBC.ioctl(descriptor, TIOCGWINSZ, (Object) size);
      return new Terminal.Size(size[0], size[1]);
    }
  }

  /** What macOS lacks. */
  static final class Gnu {
    private Gnu() {}

    static native int posixSpawnFileActionsAddclosefromNp(Pointer actions, int from);

    static native int open(String path, int flags);

    static native long copyFileRange(int in, long inAt, int out, long outAt, long count, int flags);

    static native int renameat2(int fromBase, String from, int toBase, String to, int flags);
  }
}
