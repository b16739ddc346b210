package dev.ddmin.report;

import com.google.gson.GsonBuilder;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The one line of JSON that scripts read. A command fills it in as it goes. */
public final class Summary {
  private static final int SCHEMA = 1;

  /** How a command ended. */
  public enum Status {
    COMPLETE,
    BUDGET,
    INTERRUPTED,
    ERROR;

    public static Status of(Stopped stop) {
      return stop.interrupted() ? INTERRUPTED : BUDGET;
    }
  }

  private record Step(String name, long runs) {}

  private final String command;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public Summary(String command) {
    this.command = command;
  }

  /** The value is null, a string, a number, a record, or a list of these. */
  public Summary put(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  public boolean has(String name) {
    return fields.get(name) != null;
  }

  public Bytes toJson(Status status, Statistics statistics) {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("schema", SCHEMA);
    all.put("command", command);
    all.put("status", status.name().toLowerCase(Locale.ROOT));
    all.putAll(fields);
    all.put("runs", statistics.runs());
    all.put("cacheHits", statistics.cacheHits());
    all.put("seconds", statistics.elapsed().toMillis() / 1000.0);
    all.put("passes", passes(statistics));
    return Bytes.utf8(
        new GsonBuilder().serializeNulls().disableHtmlEscaping().create().toJson(all) + "\n");
  }

  /** Only a reduction removes bytes. */
  private List<?> passes(Statistics statistics) {
    return command.equals("reduce")
        ? statistics.passes()
        : statistics.passes().stream().map(pass -> new Step(pass.name(), pass.runs())).toList();
  }
}
