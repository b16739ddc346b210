package dev.ddmin.cli.session;

import dev.ddmin.cli.Problem;
import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.cli.file.Input;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Journal;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.report.Console;
import dev.ddmin.report.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The verdicts of a search: in its journal if there can be one, and else in memory alone. */
public record Recall(Cache cache, Optional<Journal> journal, boolean resumed)
    implements AutoCloseable {
  private static final long LARGEST_READ = 1 << 20;

  static Recall open(Journal.Key key, boolean resume, Context context) {
    Console console = context.console();
    try {
      Path directory = directory();
      List<String> changes = resume ? Journal.changes(directory, key) : List.of();
      if (!changes.isEmpty()) {
        throw new Problem(
            Reason.CANNOT_RESUME,
            "cannot resume, for this has changed: "
                + String.join(", ", changes)
                + ". Undo that, or start afresh without --resume.");
      }
      Journal journal = Journal.open(directory, key);
      Map<Digest, Verdict> recorded = journal.read();
      String runs =
          Text.count(recorded.values().stream().mapToInt(Verdict::runs).sum(), "finished run");
      if (resume) {
        console.notice(
            recorded.isEmpty()
                ? "there is nothing to resume; starting afresh"
                : "resuming after " + runs);
      } else if (!recorded.isEmpty() && context.statistics().runs() == 0) {
        console.notice("starting afresh without --resume, and so forgetting " + runs);
      }
      Map<Digest, Verdict> earlier = resume ? recorded : Map.of();
      Cache cache = journal.cache(earlier, e -> warn(console, e));
      return new Recall(cache, Optional.of(journal), !earlier.isEmpty());
    } catch (IOException e) {
      warn(console, e);
      return new Recall(new Cache(), Optional.empty(), false);
    }
  }

  /** All that the course of a command's search depends on. */
  static Journal.Key key(SearchCommand command, Input input, Digest original, String settings)
      throws IOException {
    Path place = Path.of(input.label()).toAbsolutePath().normalize();
    List<Path> oracleFiles =
        command.oracle.files().stream().filter(f -> !input.holds(f.toString())).toList();
    return new Journal.Key(
        Digest.of(command.name() + " " + place),
        original,
        Digest.of(input.name() + command.oracle.fingerprint() + settings),
        digest(oracleFiles));
  }

  /** Whether the command has left a search of this input unfinished, with whatever options. */
  public static boolean exists(SearchCommand command, Input input) {
    try {
      // No search has this key, so every journal of the subject differs from it.
      return !Journal.changes(directory(), key(command, input, Digest.of(""), "")).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  /** Stands for these files: small ones by their content, large ones by their size and time. */
  static Digest digest(List<Path> files) throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path file : files) {

      all.append(
          Files.size(file) <= LARGEST_READ && Files.isReadable(file)
              ? Digest.of(Bytes.wrap(Files.readAllBytes(file)))
              : Files.size(file) + " " + Files.getLastModifiedTime(file));
    }
    return Digest.of(all.toString());
  }

  /** There is nothing left to resume. */
  void discard() {
    journal.ifPresent(Journal::discard);
  }

  @Override
  public void close() {
    journal.ifPresent(Journal::close);
  }

  private static Path directory() {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", FileUtils.getUserDirectoryPath());
    return state.startsWith("/") ? Path.of(state, "ddmin") : Path.of(home, ".local/state/ddmin");
  }

  private static void warn(Console console, IOException e) {
    console.notice("going on without a journal for --resume: " + Problem.describe(e));
  }
}
