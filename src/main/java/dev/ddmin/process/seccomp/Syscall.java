package dev.ddmin.process.seccomp;

/** The system calls that take a path, and {@code setsid}. Linux numbers them for each ABI. */
enum Syscall {
  OPEN(2, 5, -1, Form.OPEN, -1, 0),
  OPENAT(257, 295, 56, Form.OPEN, 0, 1),
  OPENAT2(437, 437, 437, Form.OPEN_HOW, 0, 1),
  CREAT(85, 8, -1, Form.TRUNCATE, -1, 0),
  TRUNCATE(76, 92, 45, Form.TRUNCATE, -1, 0),
  TRUNCATE64(-1, 193, -1, Form.TRUNCATE, -1, 0),
  FTRUNCATE(77, 93, 46, Form.TRUNCATE, 0, -1),
  FTRUNCATE64(-1, 194, -1, Form.TRUNCATE, 0, -1),
  UNLINK(87, 10, -1, Form.REMOVE, -1, 0),
  UNLINKAT(263, 301, 35, Form.REMOVE, 0, 1),
  RMDIR(84, 40, -1, Form.REMOVE, -1, 0),
  RENAME(82, 38, -1, Form.RENAME, -1, 0),
  RENAMEAT(264, 302, 38, Form.RENAME, 0, 1),
  RENAMEAT2(316, 353, 276, Form.RENAME, 0, 1),
  MKDIR(83, 39, -1, Form.CREATE, -1, 0),
  MKDIRAT(258, 296, 34, Form.CREATE, 0, 1),
  SYMLINK(88, 83, -1, Form.CREATE, -1, 1),
  SYMLINKAT(266, 304, 36, Form.CREATE, 1, 2),
  LINK(86, 9, -1, Form.CREATE, -1, 1),
  LINKAT(265, 303, 37, Form.CREATE, 2, 3),
  SETSID(112, 66, 157, Form.SETSID, -1, -1),
  STAT(4, 195, -1, Form.STAT, -1, 0),
  LSTAT(6, 196, -1, Form.STAT, -1, 0),
  FSTATAT(262, 300, 79, Form.STAT, 0, 1),
  STATX(332, 383, 291, Form.STAT, 0, 1),
  ACCESS(21, 33, -1, Form.STAT, -1, 0),
  FACCESSAT(269, 307, 48, Form.STAT, 0, 1),
  FACCESSAT2(439, 439, 439, Form.STAT, 0, 1),
  READLINK(89, 85, -1, Form.STAT, -1, 0),
  READLINKAT(267, 305, 78, Form.STAT, 0, 1),
  CHDIR(80, 12, 49, Form.STAT, -1, 0),
  EXECVE(59, 11, 221, Form.EXECUTE, -1, 0),
  EXECVEAT(322, 358, 281, Form.EXECUTE, 0, 1),
  CONNECT(42, 362, 203, Form.CONNECT, -1, 1),
  GETDENTS64(217, 220, 61, Form.LIST, 0, -1);

  /** What the arguments mean. Those from {@code STAT} on only read. */
  enum Form {
    OPEN,
    OPEN_HOW,
    TRUNCATE,
    REMOVE,
    RENAME,
    CREATE,
    SETSID,
    STAT,
    EXECUTE,
    CONNECT,
    LIST
  }

  /** With the number by which a filter knows it. */
  enum Abi {
    X86_64(0xc000003e),
    I386(0x40000003),
    AARCH64(0xc00000b7);

    final int id;

    Abi(int id) {
      this.id = id;
    }
  }

  final Form form;
  // Which argument is the descriptor that the path starts from, and which the path; or -1.
  final int base;
  final int path;
  private final int onX8664;
  private final int onI386;
  private final int onAarch64;

  Syscall(int onX8664, int onI386, int onAarch64, Form form, int base, int path) {
    this.onX8664 = onX8664;
    this.onI386 = onI386;
    this.onAarch64 = onAarch64;
    this.form = form;
    this.base = base;
    this.path = path;
  }

  /** Negative if the ABI lacks this call. */
  int number(Abi abi) {
    return switch (abi) {
      case X86_64 -> onX8664;
      case I386 -> onI386;
      case AARCH64 -> onAarch64;
    };
  }

  boolean onlyReads() {
    return form.compareTo(Form.STAT) >= 0;
  }

  static Syscall of(int abiId, int number) {
    for (Abi abi : Abi.values()) {
      for (Syscall call : values()) {
        if (abi.id == abiId && call.number(abi) == number) {
          return call;
        }
      }
    }
    throw new IllegalArgumentException("no filter asks about system call " + number);
  }
}
