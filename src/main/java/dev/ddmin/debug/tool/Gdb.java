package dev.ddmin.debug.tool;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** gdb, through its machine interface. */
public final class Gdb implements AutoCloseable {
  // No file of the user's configures it, and it asks no server for symbols.
  static final List<String> COMMAND = List.of("gdb", "-nx", "-q", "--interpreter=mi3");
  static final Map<String, String> VARIABLES = Map.of("SHELL", "/bin/sh", "DEBUGINFOD_URLS", "");
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Connection connection;
  private final StringBuilder console = new StringBuilder();
  private final Deque<MiRecord> stops = new ArrayDeque<>();

  Gdb(Connection connection) {
    this.connection = connection;
    for (String setting :
        List.of(
            "mi-async on", "confirm off", "auto-solib-add off", "auto-load python-scripts off")) {
      attempt("-gdb-set " + setting);
    }
    console("handle all nostop noprint pass");
  }

  /** Ends the program, if one runs, and reads another. */
  public void load(Path file) {
    console("kill");
    console("delete");
    stops.clear();
    command("-file-exec-and-symbols " + quote(file.toString()));
  }

  /** Runs a command that must succeed. */
  public MiRecord command(String command) {
    MiRecord result = result(command);
    if (result.line().startsWith("^error")) {
      throw new DebugException("gdb: " + result.get("msg"));
    }
    return result;
  }

  /** Empty if gdb refuses. */
  public Optional<MiRecord> attempt(String command) {
    return Optional.of(result(command)).filter(result -> !result.line().startsWith("^error"));
  }

  /** What a command of gdb's own shell prints; empty if gdb refuses. */
  public Optional<String> console(String command) {
    return attempt("-interpreter-exec console " + quote(command))
        .map(done -> console.toString().strip());
  }

  /** The value of a C expression, as an integer. */
  public Optional<Long> evaluate(String expression) {
    return attempt("-data-evaluate-expression " + quote("(long) (" + expression + ")"))
        .map(result -> result.get("value"))
        .filter(value -> value.matches("-?\\d+"))
        .map(Long::valueOf);
  }

  /** As many of these bytes as are there. */
  public ByteBuffer read(long address, long length) {
    String hex =
        attempt("-data-read-memory-bytes " + address + " " + length)
            .flatMap(result -> result.find("contents"))
            .orElse("");
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex)).order(ByteOrder.nativeOrder());
  }

  public void write(long address, byte[] bytes) {
    command("-data-write-memory-bytes " + address + " " + HexFormat.of().formatHex(bytes));
  }

  /** Waits for the running program to stop; empty if the deadline comes first. */
  public Optional<MiRecord> awaitStop(Deadline deadline) {
    try {
      while (stops.isEmpty()) {
        receive(deadline);
      }
      return Optional.of(stops.remove());
    } catch (Deadline.Passed e) {
      return Optional.empty();
    }
  }

  public static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private MiRecord result(String command) {
    console.setLength(0);
    connection.send(command);
    Deadline deadline = Deadline.after(PATIENCE);
    try {
      while (true) {
        MiRecord record = receive(deadline);
        if (record.line().startsWith("^")) {
          return record;
        }
      }
    } catch (Deadline.Passed e) {
      close();
      throw new DebugException("gdb does not answer, and was ended. 'start' begins again");
    }
  }

  private MiRecord receive(Deadline deadline) {
    MiRecord record = new MiRecord(connection.receive(deadline));
    if (record.line().startsWith("~\"")) {
      console.append(record.text());
    } else if (record.line().startsWith("*stopped")) {
      stops.add(record);
    }
    return record;
  }

  boolean isAlive() {
    return connection.isAlive();
  }

  @Override
  public void close() {
    connection.close();
  }
}
