package dev.ddmin.process.seccomp;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;

/** The system calls that this process makes itself. Most have no function in the C library. */
final class Kernel {
  private static final boolean ARM = Platform.isARM();
  static final long IOCTL = ARM ? 29 : 16;
  static final long PRCTL = ARM ? 167 : 157;
  static final long SECCOMP = ARM ? 277 : 317;
  static final long GETSID = ARM ? 156 : 124;

  static {
    Native.register(Kernel.class, Platform.C_LIBRARY_NAME);
  }

  private Kernel() {}

  static native long syscall(long number, long a, long b, long c, long d, long e);

  static long call(long number, long a, long b, long c) {
    return syscall(number, a, b, c, 0, 0);
  }

  static long addressOf(String function) {
    return Pointer.nativeValue(
        NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction(function));
  }
}
