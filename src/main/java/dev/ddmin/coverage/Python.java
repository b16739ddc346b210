package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ddmin.process.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** CPython, through a {@code sitecustomize} that traces the jumps from line to line. */
final class Python implements Tool {
  // A file's number, the line before, the line after, and a count.
  private static final int RECORD_BYTES = 4 * Integer.BYTES;

  /** Has the test run a copy in a source's place. */
  static void substitute(Recording run, Path source, Path copy) throws IOException {
    Files.writeString(install(run).resolve("substitute"), run.substitution(source, copy));
  }

  @Override
  public String name() {
    return "Python's tracer";
  }

  @Override
  public Set<String> extensions() {
    // A script that is run by its name may have none.
    return Set.of("py", "");
  }

  @Override
  public String advice() {
    return "Python 3 must get PYTHONPATH, with what ddmin adds to it, and run without -I, -S and"
        + " -E. If it imports an installed copy of the program, name that copy with --source.";
  }

  @Override
  public void prepare(Recording run) throws IOException {
    String roots =
        Stream.concat(run.sources.roots().stream(), Stream.of(run.scratch()))
            .map(Path::toString)
            .collect(joining("\0"));
    Files.writeString(install(run).resolve("roots"), roots);
  }

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage) throws IOException {
    for (Path names : Recording.filesIn(run.directory.resolve("python"), ".files")) {
      // The first file has the number 1.
      List<Coverage.Counts> files = new ArrayList<>(List.of(new Coverage.Counts()));
      for (String name : new String(Files.readAllBytes(names), UTF_8).split("\0", -1)) {
        files.add(run.source(name).map(coverage::of).orElseGet(Coverage.Counts::new));
      }
      try (InputStream in =
          Files.newInputStream(Path.of(names.toString().replaceFirst("files$", "jumps")))) {
        boolean more = true;
        while (more) {
          more = add(in.readNBytes(RECORD_BYTES << 12), files);
        }
      }
    }
  }

  /** Says whether records may follow these. The rest of the table is zeros. */
  private static boolean add(byte[] records, List<Coverage.Counts> files) {
    ByteBuffer table = ByteBuffer.wrap(records).order(ByteOrder.nativeOrder());
    for (int at = 0; at < records.length; at += RECORD_BYTES) {
      int file = table.getInt(at);
      if (file == 0) {
        return false;
      }
      int to = table.getInt(at + 8);
      int count = table.getInt(at + 12);
      files.get(file).add(to, 0, count);
      files.get(file).add(table.getInt(at + 4), Point.JUMP + to, count);
    }
    return records.length > 0;
  }

  private static Path install(Recording run) throws IOException {
    Path directory = Files.createDirectory(run.directory.resolve("python"));
    Recording.install("sitecustomize.py", directory);
    run.prepend("PYTHONPATH", directory.toString(), ":");
    return directory;
  }
}
