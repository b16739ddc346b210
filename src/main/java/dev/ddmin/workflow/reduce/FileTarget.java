package dev.ddmin.workflow.reduce;

import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One file, where its result goes, and what must be kept before it does. */
final class FileTarget implements ReductionTarget<Bytes> {
  private final FileInput original;
  private final Optional<OutputFile> file;
  private @Nullable OutputFile pendingCopy;
  private @Nullable Bytes halfReduced;
  private CompletableFuture<Reduction> reduction =
      CompletableFuture.failedFuture(new IllegalStateException("not prepared"));
  private CompletableFuture<Search<Bytes, Reduced>> start = reduction.thenApply(Reduction::search);

  private FileTarget(FileInput original, Optional<OutputFile> file) {
    this.original = original;
    this.file = file;
  }

  /** The path of {@code -o}, or else the default one. */
  static FileTarget of(FileInput input, SearchRequest request, Outputs outputs) throws IOException {
    OutputFile file = null;
    Optional<Path> usual = input.tagged("min");
    if (request.output().isEmpty() && usual.isPresent()) {
      file = outputs.byDefault(usual.get(), Optional.of(input.mode()));
    } else if (request.outputPath().isPresent()) {
      file = outputs.chosen(request.outputPath().get(), input.mode());
    }
    return new FileTarget(input, Optional.ofNullable(file));
  }

  /** The input itself. On resuming, that is half reduced, and the original is the copy. */
  static FileTarget inPlace(FileInput input, boolean resume, Outputs outputs) throws IOException {
    Path path =
        input.path().orElseThrow(() -> Problem.usage("--in-place needs a file; use -o instead"));
    Path copy = outputs.freeName(Path.of(path + ".orig"));
    Optional<OutputFile> file = Optional.of(outputs.inPlace(path));
    if (resume && Files.isRegularFile(copy)) {
      Bytes bytes = FileInput.read(copy.toString()).bytes();
      FileTarget resumed = new FileTarget(input.with(bytes), file);
      resumed.halfReduced = input.bytes();
      return resumed;
    }
    FileTarget fresh = new FileTarget(input, file);
    fresh.pendingCopy = outputs.copyOf(path, copy);
    return fresh;
  }

  @Override
  public Bytes original() {
    return original.bytes();
  }

  @Override
  public Bytes empty() {
    return Bytes.EMPTY;
  }

  @Override
  public SessionSpec<Bytes> spec(SearchRequest request, Settings settings) throws IOException {
    return SessionSpec.of(ReduceWorkflow.NAME, request, original, settings);
  }

  @Override
  public Optional<Sink<Bytes>> sink() {
    return file.map(sink -> sink);
  }

  @Override
  public List<Unit> reduce(
      Session<Bytes> session, Strategy strategy, BestSoFar<Bytes> best, Consumer<String> notices)
      throws Stopped {
    Reduced reduced = session.reduce(this::firstState, LAST_CHECKS, best);
    best.conclude(reduced.bytes());
    return reduced.minimalBy();
  }

  // Loading a grammar and parsing the input take about as long as the starting checks.
  @Override
  public void prepare(Bytes from, Strategy strategy, Consumer<String> notices) {
    reduction =
        CompletableFuture.supplyAsync(
            () -> new Reduction(original.name(), from, strategy, notices));
    start = reduction.thenApplyAsync(Reduction::search);
  }

  private Search<Bytes, Reduced> firstState() {
    try {
      return start.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    // The first state may take long yet, and no longer matters.
    reduction.thenAccept(Reduction::close).exceptionally(thrown -> null).join();
  }

  @Override
  public FileTree files(Bytes candidate) {
    int mode = original.mode().contains(PosixFilePermission.OWNER_EXECUTE) ? 0755 : 0644;
    FileTree.Entry entry = new FileTree.Entry(FileTree.Kind.FILE, mode, candidate);
    return new FileTree(new TreeMap<>(Map.of(original.name(), entry)));
  }

  @Override
  public String taggedName(String tag) {
    return original.taggedName(tag);
  }

  @Override
  public Path save(Candidate other, Path usual, Outputs outputs) throws IOException {
    OutputFile saved = outputs.byDefault(usual, Optional.of(original.mode()));
    saved.write((Bytes) other);
    return saved.path();
  }

  @Override
  public Optional<Bytes> earlierBest(Session<Bytes> session) throws IOException {
    if (halfReduced != null) {
      requireLeftBy(session, halfReduced, original.label());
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

  @Override
  public void keepOriginal() throws IOException {
    if (pendingCopy != null) {
      pendingCopy.write(original.bytes());
      pendingCopy = null;
    }
  }
}
