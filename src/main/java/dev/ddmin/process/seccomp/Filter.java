package dev.ddmin.process.seccomp;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;

/** The BPF program that picks the system calls to be asked about. */
final class Filter {
  private static final int LOAD = 0x20;
  private static final int IF_EQUAL = 0x15;
  private static final int IF_ANY_BIT = 0x45;
  private static final int IF_AT_LEAST = 0x35;
  private static final int SUBTRACT = 0x14;
  private static final int RETURN = 0x06;
  private static final long ALLOW = instruction(RETURN, 0, 0x7fff0000);
  private static final long NOTIFY = instruction(RETURN, 0, 0x7fc00000);
  // Offsets in struct seccomp_data.
  private static final int NUMBER = 0;
  private static final int ABI = 4;
  private static final int ADDRESS = 8;
  private static final int ARGUMENTS = 16;
  private static final int SETSID_LENGTH = 32;

  private static final int PR_SET_NO_NEW_PRIVS = 38;
  private static final int SET_MODE_FILTER = 1;
  // Without this, a filter turns on mitigations that slow commands down.
  private static final int SPEC_ALLOW = 4;
  private static final int NEW_LISTENER = 8;
  // Since Linux 5.19: a signal does not interrupt a call that is being looked at.
  private static final int WAIT_KILLABLE_RECV = 32;

  private Filter() {}

  /**
   * Binds the calling thread and all that it starts, for good.
   *
   * @return the descriptor on which the questions come, or -1
   */
  static long install(boolean traces) {
    long[] program = program(traces).stream().mapToLong(Long::longValue).toArray();
    try (Memory memory = new Memory(16L + 8L * program.length)) {
      long address = Pointer.nativeValue(memory);
      memory.write(0, new long[] {program.length, address + 16}, 0, 2);
      memory.write(16, program, 0, program.length);
      Kernel.call(Kernel.PRCTL, PR_SET_NO_NEW_PRIVS, 1, 0);
      int flags = SPEC_ALLOW | NEW_LISTENER;
      long listener =
          Kernel.call(Kernel.SECCOMP, SET_MODE_FILTER, flags | WAIT_KILLABLE_RECV, address);
      return listener >= 0
          ? listener
          : Kernel.call(Kernel.SECCOMP, SET_MODE_FILTER, flags, address);
    }
  }

  private static List<Long> program(boolean traces) {
    List<Long> program = new ArrayList<>(List.of(instruction(LOAD, 0, ABI)));
    for (Syscall.Abi abi : Syscall.Abi.values()) {
      List<Long> calls = new ArrayList<>(List.of(instruction(LOAD, 0, NUMBER)));
      for (Syscall call : Syscall.values()) {
        if (call.number(abi) >= 0 && (traces || !call.onlyReads())) {
          addIfEqual(calls, call.number(abi), decision(call, traces));
        }
      }
      calls.add(ALLOW);
      addIfEqual(program, abi.id, calls);
    }
    program.add(ALLOW);
    return program;
  }

  private static List<Long> decision(Syscall call, boolean traces) {
    if (call == Syscall.SETSID) {
      return unlessOurOwn();
    }
    return traces || call.form != Syscall.Form.OPEN
        ? List.of(NOTIFY)
        : List.of(
            instruction(LOAD, 0, ARGUMENTS + Long.BYTES * (call.path + 1)),
            instruction(IF_ANY_BIT, 1, Notification.WRITING_FLAGS),
            NOTIFY,
            ALLOW);
  }

  /**
   * A new process calls our own copy of {@code setsid} while it still has our descriptors. If it
   * waited then and we died, its copy of the listener would keep it waiting for ever.
   */
  private static List<Long> unlessOurOwn() {
    long own = Kernel.addressOf("setsid");
    return List.of(
        instruction(LOAD, 0, ADDRESS + Integer.BYTES),
        instruction(IF_EQUAL, 3, (int) (own >>> 32)),
        instruction(LOAD, 0, ADDRESS),
        instruction(SUBTRACT, 0, (int) own),
        instruction(IF_AT_LEAST, 1, SETSID_LENGTH),
        NOTIFY,
        ALLOW);
  }

  private static void addIfEqual(List<Long> program, int value, List<Long> block) {
    program.add(instruction(IF_EQUAL, block.size(), value));
    program.addAll(block);
  }

  /** A little-endian struct sock_filter. */
  private static long instruction(int code, int skipIfFalse, int operand) {
    return code | (long) skipIfFalse << 24 | (long) operand << 32;
  }
}
