package dev.ddmin.debug.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles a source file, and texts that stand in for it, with the user's flags. */
public record Cc(Toolchain tools, Path source, List<String> flags) {
  /** Compiles a text as if it were the source file: its neighbours and its name are the same. */
  public Execution compile(String text, String... options) {
    String name = new String(source.toString().getBytes(UTF_8), ISO_8859_1);
    String withoutMark = text.startsWith("\u00ef\u00bb\u00bf") ? text.substring(3) : text;
    Path copy = tools.write("program.c", "#line 1 " + Gdb.quote(name) + "\n" + withoutMark);
    List<String> words = new ArrayList<>(List.of(copy.toString(), "-iquote"));
    words.add(source.toAbsolutePath().resolveSibling(".").toString());
    words.addAll(flags);
    words.addAll(List.of("-O0", "-U_FORTIFY_SOURCE", "-fdiagnostics-color=never"));
    words.addAll(List.of(options));
    return tools.cc(words);
  }

  /** The same, for a text that must compile. */
  public Execution require(String text, String... options) {
    Execution execution = compile(text, options);
    if (!execution.exit().equals(Exit.SUCCESS)) {
      throw failure(execution);
    }
    return execution;
  }

  public DebugException failure(Execution execution) {
    String errors = execution.err().text().lines().limit(20).collect(joining("\n"));
    return new DebugException(
        "%s does not compile (cc: %s):\n%s\nCorrect it, or give --cflags. 'start' reads it again"
            .formatted(source, execution.exit(), errors));
  }
}
