package dev.ddmin.cli.session;

import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Verdict;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.report.Console;
import dev.ddmin.store.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * The verdicts of a search: in its journal if there can be one, and else in memory alone.
 *
 * @param migrated whether the search that it resumes was begun by another version
 */
public record ResumeStore(Cache cache, Optional<Journal> journal, boolean resumed, boolean migrated)
    implements AutoCloseable {
  static ResumeStore open(Identity identity, boolean resume, Context context) {
    Console console = context.console();
    try {
      Path directory = directory();
      List<String> changes = resume ? changes(identity) : List.of();
      if (!changes.isEmpty()) {
        throw new Problem(
            Reason.CANNOT_RESUME,
            "cannot resume, for this has changed: "
                + String.join(", ", changes)
                + ". Undo that, or start afresh without --resume.");
      }
      FormatOne.migrate(directory, identity);
      Journal journal = Journal.open(directory, identity.key());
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
      return new ResumeStore(cache, Optional.of(journal), !earlier.isEmpty(), journal.isMigrated());
    } catch (IOException e) {
      warn(console, e);
      return new ResumeStore(new Cache(), Optional.empty(), false, false);
    }
  }

  /** Whether the command has left a search of this input unfinished, with whatever options. */
  public static boolean exists(SearchCommand command, Input input) {
    try {
      // No search has this key, so every journal of the subject differs from it.
      return !changes(Identity.of(command, input, Digest.of(""), Settings.NONE)).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  /** There is nothing left to resume. */
  void discard() {
    journal.ifPresent(Journal::discard);
  }

  @Override
  public void close() {
    journal.ifPresent(Journal::close);
  }

  private static List<String> changes(Identity identity) throws IOException {
    return Journal.changes(directory(), List.of(identity.key(), FormatOne.key(identity)));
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
