package dev.ddmin.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;

/**
 * The runs of a search for a fault's place, with their coverage, which a journal has no room for.
 * That search is repeatable, so to resume it is to run it again with these answers.
 */
public final class CoverageLog implements AutoCloseable {
  private static final String HEADER = "ddmin coverage 1\n";
  private static final Pattern RECORD =
      Pattern.compile("([0-9a-f]{32}) (FAIL|PASS|UNRESOLVED) ([A-Za-z0-9+/=]++);");

  /** What a run did. The counts mean what the log's owner says. */
  public record Entry(Outcome outcome, Bytes counts) {}

  private final Path path;
  private final RandomAccessFile file;
  private final Map<String, Entry> earlier = new HashMap<>();

  /**
   * Opens the log of a search among the journals, and empties it unless it is resumed.
   *
   * @param program stands for all that the counts depend on; with another, the log is emptied too
   */
  public CoverageLog(Path journals, Identity search, Digest program, boolean resume)
      throws IOException {
    // With this suffix it is removed when it is stale.
    String name = "coverage-" + Digest.of(search.key().fileName()).hash() + ".journal";
    path = Files.createDirectories(journals).resolve(name);
    file = Journal.lock(path);
    String head = HEADER + program.hash() + "\n";
    byte[] content = new byte[resume ? Math.toIntExact(file.length()) : 0];
    file.readFully(content);
    String text = new String(content, US_ASCII);
    if (text.startsWith(head)) {
      text.lines().map(RECORD::matcher).filter(Matcher::matches).forEach(this::remember);
      // A torn record must not run into the next.
      file.writeBytes("\n");
    } else {
      file.setLength(0);
      file.writeBytes(head);
    }
  }

  /** How many runs it was resumed with. */
  public int resumed() {
    return earlier.size();
  }

  public Optional<Entry> earlier(Digest candidate) {
    return Optional.ofNullable(earlier.get(candidate.hash()));
  }

  public void add(Digest candidate, Entry entry) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
      entry.counts.writeTo(out);
    }
    String counts = Bytes.wrap(packed.toByteArray()).base64();
    file.writeBytes(candidate.hash() + " " + entry.outcome.name() + " " + counts + ";\n");
  }

  /** There is nothing left to resume. */
  public void discard() {
    FileUtils.deleteQuietly(path.toFile());
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }

  private void remember(MatchResult line) {
    try (InputStream in =
        new InflaterInputStream(Bytes.wrap(Base64.getDecoder().decode(line.group(3))).stream())) {
      earlier.put(
          line.group(1), new Entry(Outcome.valueOf(line.group(2)), Bytes.wrap(in.readAllBytes())));
    } catch (IOException | IllegalArgumentException damaged) {
      // That run is made again.
    }
  }
}
