package dev.ddmin.debug.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.debug.program.Opaque;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import dev.ddmin.debug.state.Address;
import dev.ddmin.debug.state.Branch;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Effect;
import dev.ddmin.debug.state.Position;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.Specification;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.tool.Gdb;
import dev.ddmin.debug.tool.MiRecord;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of a build under gdb. It stands at a point, or has ended. */
public final class Debuggee {
  public static final Duration TIME_LIMIT = Duration.ofSeconds(5);
  private static final Duration GRACE = Duration.ofMillis(500);
  private static final int STRING_BYTES = 32;
  private static final int SHOWN_OUTPUT = 4000;
  // Each recorded effect takes two snapshots. This is how many cells they may have together.
  private static final int RECORDED_CELLS = 300_000;

  private final Gdb gdb;
  private final Program program;
  private final Launch launch;
  private final Specification specification;
  private final Path output;
  private final Map<Long, Type> nodeTypes = new HashMap<>();
  private final Map<Integer, Type> linkedStructs;
  private final Map<Integer, State> beforeOpaque = new HashMap<>();
  private final long planAddress;
  private final long reportAddress;
  private Report report;
  private Snapshot snapshot;
  private State state;
  private Stop stop = new Stop(Stop.Reason.ARRIVED, "", List.of());
  private long seed;
  private long recordedCells;
  private long outputRead;

  /** What the program is started with. Without an input, it reads an empty one. */
  public record Launch(List<String> arguments, Optional<String> input) {}

  /**
   * Runs to the first point of main, and ends the run before.
   *
   * @param specification gets the effects of opaque code
   * @param seed that of an earlier run which this is to repeat, or 0
   */
  public Debuggee(
      Toolchain tools, Builder.Build build, Launch launch, Specification specification, long seed) {
    this.gdb = tools.gdb();
    this.program = build.program();
    this.linkedStructs = program.linkedStructs();
    this.launch = launch;
    this.specification = specification;
    this.seed = seed;
    gdb.load(build.executable());
    output = tools.write("output", "");
    gdb.console(
        "set args %s < %s >> %s 2>&1"
            .formatted(
                Shell.quote(launch.arguments),
                Shell.quote(launch.input.orElse("/dev/null")),
                Shell.quote(output.toString())));
    gdb.command("-break-insert ddmin_stop");
    gdb.command("-exec-run");
    Optional<MiRecord> first = gdb.awaitStop(Deadline.after(TIME_LIMIT.multipliedBy(6)));
    if (first.isEmpty() || !isAtHook(first.get())) {
      gdb.close();
      throw new DebugException("the program does not get as far as main. " + takeOutput());
    }
    planAddress = gdb.evaluate("&ddmin_plan").orElseThrow();
    reportAddress = gdb.evaluate("&ddmin_report").orElseThrow();
    report = readReport(Optional.empty());
    snapshot = snapshot(Optional.empty());
    state = snapshot.state;
  }

  /** Where it stands; after its end, where it last stood. */
  public State state() {
    return state;
  }

  public Stop stop() {
    return stop;
  }

  public long seed() {
    return seed;
  }

  public boolean hasReadEmptyInput() {
    return report.hasReadInput && launch.input.isEmpty();
  }

  public boolean evaluatesArgumentsBackwards() {
    return report.evaluatesArgumentsBackwards;
  }

  /** Goes on until the plan, a crash, the end or the deadline stops it. */
  public Stop resume(Plan plan, Deadline deadline) {
    Optional<Position> origin = Optional.of(state.position());
    List<Branch> branches = new ArrayList<>();
    gdb.write(planAddress, plan.encode(report.serial, recordedCells < RECORDED_CELLS, seed));
    while (true) {
      gdb.command("-exec-continue");
      MiRecord stopped = gdb.awaitStop(deadline).orElseGet(this::halt);
      if (!isAtHook(stopped)) {
        stop = new Stop(Stop.Reason.ENDED, ending(stopped), branches);
        return stop;
      }
      report = readReport(origin);
      branches.addAll(report.branches);
      if (report.reason < Report.BEFORE_OPAQUE) {
        break;
      }
      record(program.opaque(report.detail));
    }
    seed = report.seed;
    snapshot = snapshot(Optional.empty());
    state = snapshot.state;
    Stop.Reason reason = Report.REASONS.get(report.reason);
    String signal = Exit.signal((int) Math.max(1, report.detail)).toString();
    if (reason == Stop.Reason.CRASHED && signal.equals("SIGXCPU")) {
      reason = Stop.Reason.STUCK;
    } else if (reason == Stop.Reason.RUNAWAY && deadline.interrupted().getAsBoolean()) {
      reason = Stop.Reason.INTERRUPTED;
    }
    stop = new Stop(reason, signal, branches);
    return stop;
  }

  /**
   * Sets a cell. A node that was freed is so no longer once the user makes something point to it.
   */
  public void change(Cell cell, long value) {
    state.regionAt(value).filter(state::isFreed).ifPresent(this::restore);
    byte[] bytes =
        ByteBuffer.allocate(Long.BYTES)
            .order(ByteOrder.nativeOrder())
            .putLong(snapshot.real(value))
            .array();
    int size = cell.type().size();
    int from = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? Long.BYTES - size : 0;
    gdb.write(snapshot.real(cell.address()), Arrays.copyOfRange(bytes, from, from + size));
    state = state.with(cell.address(), value);
  }

  /** What the program has printed since the last call, or the end of that. */
  public String takeOutput() {
    try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
      long skipped = Math.max(0, file.length() - outputRead - SHOWN_OUTPUT);
      file.seek(outputRead + skipped);
      byte[] bytes = new byte[(int) Math.min(SHOWN_OUTPUT, file.length() - file.getFilePointer())];
      file.readFully(bytes);
      outputRead = file.getFilePointer();
      return (skipped > 0 ? "[%,d bytes of output before this]\n".formatted(skipped) : "")
          + new String(bytes, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void restore(Region node) {
    Report.Block block = snapshot.block(node.address());
    gdb.write(block.real(), gdb.read(block.real() + block.size(), block.size()).array());
    gdb.write(block.freedFlag(), new byte[Long.BYTES]);
    state = state.with(Address.sizeCell(node.address()), node.size());
  }

  /** Stops it at its next hook, or with a signal if it comes to none. */
  private MiRecord halt() {
    for (String resume : List.of("continue &", "signal SIGXCPU &")) {
      gdb.attempt("-exec-interrupt");
      MiRecord stopped = gdb.awaitStop(Deadline.after(TIME_LIMIT)).orElseThrow(this::unstoppable);
      if (!stopped.line().contains("reason=\"signal-received\"")) {
        return stopped;
      }
      // No steps are left, and nothing more is recorded.
      gdb.write(planAddress, new byte[2 * Long.BYTES]);
      gdb.console(resume);
      Optional<MiRecord> next =
          gdb.awaitStop(Deadline.after(resume.startsWith("signal") ? TIME_LIMIT : GRACE));
      if (next.isPresent()) {
        return next.get();
      }
    }
    throw unstoppable();
  }

  private DebugException unstoppable() {
    gdb.close();
    stop = new Stop(Stop.Reason.ENDED, "killed", List.of());
    return new DebugException("the program does not stop, and was killed. 'start' begins again");
  }

  private void record(Opaque opaque) {
    if (report.reason == Report.BEFORE_OPAQUE) {
      beforeOpaque.put(opaque.id(), snapshot(Optional.empty()).state);
      return;
    }
    Snapshot after = snapshot(opaque.declared());
    State before = beforeOpaque.remove(opaque.id());
    if (before != null) {
      specification.add(
          opaque, Effect.between(opaque, before, after.state, after.canonical(report.value)));
    }
    recordedCells += 2L * after.state.values().size() + 100;
    if (recordedCells >= RECORDED_CELLS) {
      gdb.write(planAddress + Long.BYTES, new byte[Long.BYTES]);
    }
  }

  private Snapshot snapshot(Optional<Variable> declared) {
    boolean isShown = report.reason < Report.BEFORE_OPAQUE;
    return new Snapshot(
        report,
        nodeTypes,
        linkedStructs,
        declared,
        real -> isShown ? gdb.read(real, STRING_BYTES) : ByteBuffer.allocate(0));
  }

  private Report readReport(Optional<Position> origin) {
    ByteBuffer head = gdb.read(reportAddress, 2 * Long.BYTES);
    return new Report(gdb.read(head.getLong(), head.getLong()), program, origin);
  }

  private static boolean isAtHook(MiRecord stopped) {
    return stopped.find("reason").orElse("").equals("breakpoint-hit");
  }

  private static String ending(MiRecord stopped) {
    return stopped
        .find("signal-name")
        .orElse("exit " + Integer.parseInt(stopped.find("exit-code").orElse("0"), 8));
  }
}
