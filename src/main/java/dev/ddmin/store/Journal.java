package dev.ddmin.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Verdict;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;

/**
 * A cache's verdicts on disk, a line for each. Searches are repeatable, so to resume one is to run
 * it again from the start with these verdicts in the cache.
 */
public final class Journal implements AutoCloseable {
  private static final String HEADER = "ddmin journal 2\n";
  private static final String MIGRATED = "migrated\n";
  private static final String CUT_OFF = "CUT-OFF";
  private static final Pattern NEARBY = Pattern.compile("(?m)^nearby [0-9a-f]{32}\n");
  private static final String SUFFIX = ".journal";
  private static final Pattern RECORD =
      Pattern.compile(
          "(?m)^([0-9a-f]{32}) (\\d{1,18}) (FAIL|PASS|UNRESOLVED|CUT-OFF) (\\d{1,15})((?:"
              + " [0-9a-f]{8}){0,99})\n");
  private static final Duration STALE_AFTER = Duration.ofDays(30);

  /**
   * All that the verdicts depend on. A journal is named after it.
   *
   * @param place the command and the input's path, which stay when the rest changes
   */
  public record Key(Digest place, Digest input, Digest options, Digest oracle) {
    public String fileName() {
      return String.join("-", parts()) + SUFFIX;
    }

    private List<String> parts() {
      return Stream.of(place, input, options, oracle).map(d -> d.hash().substring(0, 16)).toList();
    }
  }

  private final Path path;
  private final RandomAccessFile file;
  private String nearby = "";
  private boolean broken;

  private Journal(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  /** Opens and locks the journal for a key, making it if need be, and removes stale ones. */
  public static Journal open(Path directory, Key key) throws IOException {
    Files.createDirectories(directory);
    Path path = directory.resolve(key.fileName());
    long staleBefore = Instant.now().minus(STALE_AFTER).toEpochMilli();
    for (Path other : list(directory)) {
      if (!other.equals(path) && other.toFile().lastModified() < staleBefore) {
        FileUtils.deleteQuietly(other.toFile());
      }
    }
    return new Journal(path, lock(path));
  }

  /** Opens a journal's file for this process alone. */
  public static RandomAccessFile lock(Path path) throws IOException {
    RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
    if (file.getChannel().tryLock() == null) {
      file.close();
      throw new IOException("the same search is running in another process");
    }
    return file;
  }

  /**
   * What has changed since the nearest unfinished search of the same command and path. Empty if
   * there is one with this very key, or none at all.
   *
   * @param keys of one search, in each format
   */
  public static List<String> changes(Path directory, List<Key> keys) throws IOException {
    List<String> names = List.of("the place", "the input", "the options", "the oracle's file");
    List<List<String>> changes = new ArrayList<>();
    for (Path other : list(directory)) {
      List<String> parts = List.of(other.getFileName().toString().split("[-.]"));
      for (Key key : keys) {
        if (parts.size() > names.size() && parts.get(0).equals(key.parts().get(0))) {
          changes.add(
              IntStream.range(1, names.size())
                  .filter(i -> !parts.get(i).equals(key.parts().get(i)))
                  .mapToObj(names::get)
                  .toList());
        }
      }
    }
    return changes.stream().min(Comparator.comparingInt(List::size)).orElse(List.of());
  }

  /**
   * Copies the latest journal of the same search at another place, if there is one. That stays, for
   * the files may have been copied and not moved.
   */
  static boolean bring(Path directory, Key key) throws IOException {
    String rest = key.fileName().substring(key.fileName().indexOf('-'));
    Optional<Path> latest =
        list(directory).stream()
            .filter(other -> other.toString().endsWith(rest))
            .max(Comparator.comparingLong(other -> other.toFile().lastModified()));
    if (latest.isPresent()) {
      Files.copy(latest.get(), directory.resolve(key.fileName()));
    }
    return latest.isPresent();
  }

  /** The runs on record. A torn record is left out, and another format's are all left out. */
  public List<Cache.Run> read() throws IOException {
    return RECORD.matcher(text()).results().map(Journal::run).toList();
  }

  /**
   * Records the digest of the files that runs get from beside the user.
   *
   * @return false if the runs on record had others
   */
  public boolean agreesOn(Digest files) throws IOException {
    nearby = "nearby " + files.hash() + "\n";
    Matcher recorded = NEARBY.matcher(text());
    if (recorded.find()) {
      return recorded.group().equals(nearby);
    }
    file.writeBytes(nearby);
    return true;
  }

  /** Adds the runs of another version's search, which asked other questions than this one will. */
  public void adopt(List<Cache.Run> runs) throws IOException {
    beginWriting(!text().isEmpty());
    file.writeBytes(runs.stream().map(Journal::line).collect(joining("", MIGRATED, "")));
  }

  /** Whether it has adopted runs, so that a replay would not come to where its search stopped. */
  public boolean isMigrated() throws IOException {
    return text().contains("\n" + MIGRATED);
  }

  /**
   * A cache that starts with these verdicts from {@link #read}, or none, and records new ones. If
   * that fails, it says so once and goes on in memory.
   */
  public Cache cache(List<Cache.Run> earlier, Consumer<IOException> onTrouble) throws IOException {
    beginWriting(!earlier.isEmpty());
    return new Cache(
        earlier,
        run -> unlessBroken(() -> file.writeBytes(line(run)), onTrouble),
        all -> unlessBroken(() -> rewrite(all), onTrouble));
  }

  /** Removes the journal, for there is nothing to resume. */
  public void discard() {
    FileUtils.deleteQuietly(path.toFile());
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }

  /** Empty unless it is of this format. */
  private String text() throws IOException {
    byte[] content = new byte[Math.toIntExact(file.length())];
    file.seek(0);
    file.readFully(content);
    String text = new String(content, US_ASCII);
    return text.startsWith(HEADER) ? text : "";
  }

  private void beginWriting(boolean keep) throws IOException {
    file.setLength(keep ? file.length() : 0);
    file.seek(file.length());
    // The mark makes sure that a torn record never reads as a whole one.
    file.writeBytes(keep ? "#\n" : HEADER);
  }

  private void rewrite(List<Cache.Run> runs) throws IOException {
    String start = (isMigrated() ? MIGRATED : "") + nearby;
    beginWriting(false);
    file.writeBytes(runs.stream().map(Journal::line).collect(joining("", start, "")));
  }

  private void unlessBroken(IORunnable write, Consumer<IOException> onTrouble) {
    try {
      if (!broken) {
        write.run();
      }
    } catch (IOException e) {
      broken = true;
      onTrouble.accept(e);
    }
  }

  private static Cache.Run run(MatchResult line) {
    boolean cutOff = line.group(3).equals(CUT_OFF);
    return new Cache.Run(
        new Digest(line.group(1), Long.parseLong(line.group(2))),
        new Verdict(
            cutOff ? Outcome.UNRESOLVED : Outcome.valueOf(line.group(3)),
            Duration.ofMillis(Long.parseLong(line.group(4))),
            Stream.of(line.group(5).split(" ")).skip(1).map(HexFormat::fromHexDigits).toList(),
            cutOff));
  }

  private static String line(Cache.Run recorded) {
    Verdict run = recorded.verdict();
    StringBuilder line =
        new StringBuilder(recorded.digest().hash() + " " + recorded.digest().size());
    line.append(' ').append(run.cutOff() ? CUT_OFF : run.outcome().name());
    line.append(' ').append(run.time().toMillis());
    run.hints()
        .forEach(hint -> line.append(' ').append(HexFormat.of().toHexDigits(hint.intValue())));
    return line.append('\n').toString();
  }

  private static List<Path> list(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(SUFFIX)).toList();
    }
  }
}
