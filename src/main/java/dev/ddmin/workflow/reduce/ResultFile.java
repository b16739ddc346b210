package dev.ddmin.workflow.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file, where its result goes, and what must be kept before it does. */
final class ResultFile {
  final FileInput original;
  final Optional<OutputFile> file;
  private final boolean inPlace;
  private @Nullable OutputFile pendingCopy;
  private @Nullable Bytes halfReduced;

  private ResultFile(FileInput original, Optional<OutputFile> file, boolean inPlace) {
    this.inPlace = inPlace;
    this.original = original;
    this.file = file;
  }

  /** The path of {@code -o}, or else the default one. */
  static ResultFile of(FileInput input, SearchRequest request, Outputs outputs) throws IOException {
    OutputFile file = null;
    Optional<Path> usual = input.tagged("min");
    if (request.output().isEmpty() && usual.isPresent()) {
      file = outputs.byDefault(usual.get(), Optional.of(input.mode()));
    } else if (request.outputPath().isPresent()) {
      file = outputs.chosen(request.outputPath().get(), input.mode());
    }
    return new ResultFile(input, Optional.ofNullable(file), false);
  }

  /** The input itself. On resuming, that is half reduced, and the original is the copy. */
  static ResultFile inPlace(FileInput input, boolean resume, Outputs outputs) throws IOException {
    Path path =
        input.path().orElseThrow(() -> Problem.usage("--in-place needs a file; use -o instead"));
    Path copy = outputs.freeName(Path.of(path + ".orig"));
    Optional<OutputFile> file = Optional.of(outputs.inPlace(path));
    if (resume && Files.isRegularFile(copy)) {
      Bytes bytes = FileInput.read(copy.toString()).bytes();
      ResultFile resumed = new ResultFile(input.with(bytes), file, true);
      resumed.halfReduced = input.bytes();
      return resumed;
    }
    ResultFile fresh = new ResultFile(input, file, true);
    fresh.pendingCopy = outputs.copyOf(path, copy);
    return fresh;
  }

  /** What a search in place has left of the input. */
  Optional<Bytes> halfReduced() {
    return Optional.ofNullable(halfReduced);
  }

  /** What the result file holds now. */
  Optional<Bytes> read() throws IOException {
    try {
      return file.isPresent() && !file.get().isStream() && Files.isRegularFile(file.get().path())
          ? Optional.of(Bytes.wrap(Files.readAllBytes(file.get().path())))
          : Optional.empty();
    } catch (NoSuchFileException beingSaved) {
      return Optional.empty();
    }
  }

  /** An empty file is taken for one that an editor is about to fill. */
  Optional<Bytes> edited() throws IOException {
    return !inPlace && file.filter(OutputFile::wasChanged).isPresent()
        ? read().filter(bytes -> !bytes.isEmpty())
        : Optional.empty();
  }

  void keepOriginal() throws IOException {
    if (pendingCopy != null) {
      pendingCopy.write(original.bytes());
      pendingCopy = null;
    }
  }
}
