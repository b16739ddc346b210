package dev.ddmin.store;

import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The verdicts of a search: in its journal if there can be one, and else in memory alone.
 *
 * @param migrated whether the search that it resumes was begun by another version
 */
public record ResumeStore(Cache cache, Optional<Journal> journal, boolean resumed, boolean migrated)
    implements AutoCloseable {
  /**
   * Opens the journal of a search in a directory.
   *
   * @param isFirst whether nothing has run yet, so that the user may have forgotten to resume
   */
  public static ResumeStore open(
      Path directory,
      Identity identity,
      boolean resume,
      boolean isFirst,
      Consumer<String> notices) {
    try {
      List<String> changes = resume ? changes(directory, identity) : List.of();
      if (!changes.isEmpty()) {
        throw new Problem(
            Reason.CANNOT_RESUME,
            "cannot resume, for this has changed: "
                + String.join(", ", changes)
                + ". Undo that, or start afresh without --resume.");
      }
      if (resume && bring(directory, identity)) {
        notices.accept("this search was begun at another path");
      }
      FormatOne.migrate(directory, identity);
      Journal journal = Journal.open(directory, identity.key());
      List<Cache.Run> recorded = journal.read();
      String runs = Text.count(recorded.size(), "finished run");
      if (resume) {
        notices.accept(
            recorded.isEmpty()
                ? "there is nothing to resume; starting afresh"
                : "resuming after " + runs);
      } else if (!recorded.isEmpty() && isFirst) {
        notices.accept("starting afresh without --resume, and so forgetting " + runs);
      }
      List<Cache.Run> earlier = resume ? recorded : List.of();
      Cache cache = journal.cache(earlier, e -> warn(notices, e));
      return new ResumeStore(cache, Optional.of(journal), !earlier.isEmpty(), journal.isMigrated());
    } catch (IOException e) {
      warn(notices, e);
      return inMemory();
    }
  }

  /** For a search that is never resumed. */
  public static ResumeStore inMemory() {
    return new ResumeStore(new Cache(), Optional.empty(), false, false);
  }

  /** Whether the same command has left a search of this place unfinished that differs from this. */
  public static boolean hasOther(Path directory, Identity identity) throws IOException {
    return !changes(directory, identity).isEmpty();
  }

  /** Forgets the runs that are being resumed if they got other files from beside the user. */
  public void requireNearby(Digest files, Consumer<String> notices) {
    try {
      if (journal.isPresent() && !journal.get().agreesOn(files)) {
        notices.accept(
            "a file that runs get from beside you has changed, so the earlier runs are made again");
        cache.forgetEarlier();
      }
    } catch (IOException e) {
      warn(notices, e);
    }
  }

  /** There is nothing left to resume. */
  public void discard() {
    journal.ifPresent(Journal::discard);
  }

  @Override
  public void close() {
    journal.ifPresent(Journal::close);
  }

  private static boolean bring(Path directory, Identity identity) throws IOException {
    Journal.Key now = identity.key();
    Journal.Key old = FormatOne.key(identity);
    return Stream.of(now, old).noneMatch(key -> Files.exists(directory.resolve(key.fileName())))
        && (Journal.bring(directory, now) || Journal.bring(directory, old));
  }

  private static List<String> changes(Path directory, Identity identity) throws IOException {
    return Journal.changes(directory, List.of(identity.key(), FormatOne.key(identity)));
  }

  /** Where the user's journals are. */
  public static Path usualDirectory() {
    Map<String, String> variables = System.getenv();
    String state = variables.getOrDefault("XDG_STATE_HOME", "");
    String home =
        Stream.of(variables.getOrDefault("HOME", ""), FileUtils.getUserDirectoryPath())
            .filter(path -> path.startsWith("/"))
            .findFirst()
            .orElse("/nonexistent");
    return state.startsWith("/") ? Path.of(state, "ddmin") : Path.of(home, ".local/state/ddmin");
  }

  private static void warn(Consumer<String> notices, IOException e) {
    notices.accept("going on without a journal for --resume: " + Problem.describe(e));
  }
}
