package dev.ddmin.process;

import com.sun.jna.Platform;
import java.nio.file.Path;

/** What Linux can do with files and Java 17 cannot. Where these say no, do it the plain way. */
public final class Volumes {
  private static final boolean AVAILABLE = Libc.AVAILABLE && Platform.isLinux();
  private static final int AT_FDCWD = -100;
  private static final int RENAME_EXCHANGE = 2;
  private static final int O_WRONLY = 1;
  private static final int O_CLOEXEC = 0x80000;

  private Volumes() {}

  /** Swaps two paths in one step. */
  public static boolean exchange(Path a, Path b) {
    return AVAILABLE
        && Libc.Gnu.renameat2(AT_FDCWD, a.toString(), AT_FDCWD, b.toString(), RENAME_EXCHANGE) == 0;
  }

  /** Fills an empty file from another. They share their blocks if the file system can do that. */
  public static boolean fill(Path target, Path source, long length) {
    if (!AVAILABLE) {
      return false;
    }
    int in = Libc.Gnu.open(source.toString(), O_CLOEXEC);
    int out = Libc.Gnu.open(target.toString(), O_WRONLY | O_CLOEXEC);
    long left = length;
    for (long copied = 1; left > 0 && copied > 0; left -= Math.max(0, copied)) {
      copied = Libc.Gnu.copyFileRange(in, 0, out, 0, left, 0);
    }
    Libc.close(in);
    return Libc.close(out) == 0 && left == 0;
  }
}
