package dev.ddmin.cli;

import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.input.Bytes;
import dev.ddmin.report.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where the result of a reduction goes, and what must be kept before it does. */
final class Destination {
  private final Source original;
  private final Optional<OutputFile> file;
  private @Nullable OutputFile pendingCopy;
  private @Nullable Bytes halfReduced;

  private Destination(Source original, Optional<OutputFile> file) {
    this.original = original;
    this.file = file;
  }

  /** The path of {@code -o}, or else the default one. */
  static Destination of(Source input, Optional<String> chosen, Outputs outputs) throws IOException {
    OutputFile file = null;
    Optional<Path> usual = input.tagged("min");
    if (chosen.isEmpty() && usual.isPresent()) {
      file = outputs.byDefault(usual.get(), Optional.of(input.mode()));
    } else if (chosen.isPresent() && !chosen.get().equals(SearchCommand.STANDARD_STREAM)) {
      file = outputs.chosen(chosen.get(), input.mode());
    }
    return new Destination(input, Optional.ofNullable(file));
  }

  /** The input itself. On resuming, that is half reduced, and the original is the copy. */
  static Destination inPlace(Source input, boolean resume, Context context) throws IOException {
    Path path =
        input.path().orElseThrow(() -> Problem.usage("--in-place needs a file; use -o instead"));
    Path copy = Path.of(path + ".orig");
    Optional<OutputFile> file = Optional.of(context.outputs().inPlace(path, input.mode()));
    if (resume && Files.isRegularFile(copy)) {
      Bytes bytes = Source.read(copy.toString(), Optional.empty(), context.in()).bytes();
      Destination resumed = new Destination(input.with(bytes), file);
      resumed.halfReduced = input.bytes();
      return resumed;
    }
    Destination fresh = new Destination(input, file);
    fresh.pendingCopy = context.outputs().byDefault(copy, Optional.of(input.mode()));
    return fresh;
  }

  Source original() {
    return original;
  }

  Optional<OutputFile> file() {
    return file;
  }

  /**
   * What the search that is being resumed left in the file. Only that is overwritten without a
   * backup.
   */
  Optional<Bytes> earlierBest(Session<Bytes> session) throws IOException {
    if (halfReduced != null) {
      if (!halfReduced.equals(original.bytes()) && !session.resumesFrom(halfReduced)) {
        throw session.giveUp(
            Reason.CANNOT_RESUME,
            "cannot resume: no unfinished search left "
                + original.label()
                + " as it is now. Start afresh without --resume.");
      }
      return Optional.of(halfReduced);
    }
    if (session.isResumed() && file.isPresent() && !file.get().isStream()) {
      Path path = file.get().path();
      if (Files.isRegularFile(path)) {
        Bytes left = Bytes.wrap(Files.readAllBytes(path));
        if (session.resumesFrom(left)) {
          file.get().skipBackup();
          return Optional.of(left);
        }
      }
    }
    return Optional.empty();
  }

  /** Call it before the result is first written. */
  void keepOriginal() throws IOException {
    if (pendingCopy != null) {
      pendingCopy.write(original.bytes());
      pendingCopy = null;
    }
  }
}
