package dev.ddmin.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.signature.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a triage has finished, as a file in its output directory: a header, and then a line of JSON
 * for each entry. It names crashes by their content, so that they and it can move. The names of the
 * records' components are a stored format, which docs/triage.md describes.
 */
public final class TriageLog {
  public static final String FILE = "triage.log";
  private static final String HEADER = "ddmin triage ";
  private static final String FORMAT = "1";
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  /** One line. */
  public sealed interface Entry {}

  /** The hashes of the options, and of the oracle's files, that all runs were made with. */
  public record Oracle(String options, String files) implements Entry {
    /** Files count by their content alone, for a copy has another time. */
    public static Oracle of(Settings settings, List<Path> files) throws IOException {
      List<String> words = new ArrayList<>();
      for (Path file : files) {
        long sum = Files.isReadable(file) ? FileUtils.checksumCRC32(file.toFile()) : 0;
        words.add(Files.size(file) + " " + sum);
      }
      return new Oracle(settings.digest().hash(), Digest.of(words).hash());
    }
  }

  /**
   * What came of a crash's run.
   *
   * @param millis how long it took; for a hang, how long it was given
   * @param seen null if it did not fail
   */
  public record Run(String crash, long millis, Fault.@Nullable Seen seen) implements Entry {}

  /**
   * The best that a crash has been reduced to.
   *
   * @param file its path in the directory: a bug's folder, and a name
   * @param fault how that file fails
   * @param complete whether its reduction came to an end
   */
  public record Result(
      String crash, String file, String hash, Fault fault, boolean complete, List<String> minimalBy)
      implements Entry {}

  /** ddmin has put this content at a path in the directory, and so may replace it. */
  public record Written(String file, String hash) implements Entry {}

  private TriageLog() {}

  /** Whether a directory is the output of a triage. */
  public static boolean isIn(Path directory) {
    try (InputStream in = Files.newInputStream(directory.resolve(FILE))) {
      return new String(in.readNBytes(2 * HEADER.length()), UTF_8).contains(HEADER);
    } catch (IOException e) {
      return false;
    }
  }

  /** The whole of a new log. */
  public static Bytes of(List<Entry> entries) {
    return Bytes.utf8(HEADER + FORMAT + entries.stream().map(TriageLog::line).collect(joining()));
  }

  public static void append(Path directory, Entry entry) throws IOException {
    Files.writeString(directory.resolve(FILE), line(entry), APPEND);
  }

  /** A line that is torn or damaged is left out, so that its work is done again. */
  public static List<Entry> read(Path directory) throws IOException {
    Path file = directory.resolve(FILE);
    List<String> lines =
        new String(Files.readAllBytes(file), UTF_8).strip().lines().map(String::strip).toList();
    if (!lines.get(0).endsWith(HEADER + FORMAT)) {
      throw new Problem(
          Reason.CANNOT_RESUME,
          "cannot resume: a later ddmin wrote "
              + file
              + ". Use that version, or start afresh without --resume.");
    }
    return lines.stream().flatMap(line -> entry(line).stream()).toList();
  }

  /** Each entry ends the line before it, and so never runs on from a torn one. */
  private static String line(Entry entry) {
    return "\n"
        + entry.getClass().getSimpleName().toLowerCase(Locale.ROOT)
        + " "
        + JSON.toJson(entry);
  }

  private static Optional<Entry> entry(String line) {
    String[] parts = line.split(" ", 2);
    Class<? extends Entry> kind =
        switch (parts[0]) {
          case "oracle" -> Oracle.class;
          case "run" -> Run.class;
          case "result" -> Result.class;
          case "written" -> Written.class;
          default -> null;
        };
    try {
      return kind == null || parts.length < 2
          ? Optional.empty()
          : Optional.<Entry>ofNullable(JSON.fromJson(parts[1], kind)).filter(TriageLog::isWhole);
    } catch (JsonParseException e) {
      return Optional.empty();
    }
  }

  /** Gson leaves null what a line lacks. */
  private static boolean isWhole(Entry entry) {
    if (entry instanceof Run run) {
      return run.crash != null
          && (run.seen == null || (isWhole(run.seen.fault()) && isWhole(run.seen.open())));
    }
    if (entry instanceof Result result) {
      return isInFolder(result.file)
          && isWhole(result.fault)
          && noneNull(result.crash, result.hash, result.minimalBy);
    }
    return !(entry instanceof Written written)
        || (isInFolder(written.file) && written.hash != null);
  }

  private static boolean isWhole(@Nullable Fault fault) {
    return fault != null && noneNull(fault.end(), fault.message(), fault.place());
  }

  private static boolean noneNull(@Nullable Object... values) {
    return Stream.of(values).allMatch(Objects::nonNull);
  }

  /** No line can lead out of the directory. */
  private static boolean isInFolder(@Nullable String file) {
    return file != null && file.matches("\\d{1,9}[\\w-]*/(?!\\.\\.?$)[^/\\x00]+");
  }
}
