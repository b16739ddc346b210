package dev.ddmin.workflow.reduce;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.output.InPlaceTree;
import dev.ddmin.output.OutputDirectory;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.TreeReduction;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TreeInput;
import dev.ddmin.request.TreeScan;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A directory or several files, on the way to a directory of results. */
final class TreeTarget implements ReductionTarget<FileTree> {
  private final TreeInput input;
  private final Sink<FileTree> sink;
  private final TreeParts parts;
  private @Nullable OutputDirectory pendingCopy;
  private @Nullable FileTree halfReduced;
  // The directory of -o has something in it, which only the search being resumed may have left.
  private boolean isOccupied;

  private TreeTarget(TreeInput input, Sink<FileTree> sink, OracleSpec oracle) throws IOException {
    this.input = input;
    this.sink = sink;
    parts = new TreeParts(input, oracle);
  }

  /** The path of {@code -o}, or else the default one. */
  static TreeTarget of(TreeInput input, SearchRequest request, Outputs outputs) throws IOException {
    Path path;
    if (request.output().isPresent()) {
      path = Path.of(request.output().get());
      outputs.directory(path, request.resume());
      path = Files.isSymbolicLink(path) || path.endsWith(".") ? path.toRealPath() : path;
    } else {
      path = outputs.freeName(beside(input, ".min"));
    }
    OutputDirectory sink = outputs.tree(path, input.writer(), input.root());
    TreeTarget target = new TreeTarget(input, sink, request.oracle());
    if (request.output().isPresent() && Files.isDirectory(path)) {
      target.isOccupied = !Outputs.isEmpty(path);
      if (!target.isOccupied) {
        sink.skipBackup();
      }
    }
    return target;
  }

  /** The input itself. On resuming, that is half reduced, and the original is the copy. */
  static TreeTarget inPlace(TreeInput now, SearchRequest request, SearchRuntime runtime)
      throws IOException {

    if (now.path().isEmpty()) {
      throw Problem.usage("--in-place takes one file or one directory; use -o for several files");
    }
    Outputs outputs = runtime.outputs();
    Path copy = outputs.freeName(beside(now, ".orig"));
    boolean resumes = request.resume() && Files.isDirectory(copy, NOFOLLOW_LINKS);
    TreeInput input =
        resumes
            ? TreeInput.read(
                now.path(), now.root(), now.members(), root -> copy, runtime.observer()::notice)
            : now;
    InPlaceTree sink = outputs.inPlace(now.path().get(), input.tree(), now.tree(), input.writer());
    TreeTarget target = new TreeTarget(input, sink, request.oracle());
    for (String name : target.parts.reducible().entries().keySet()) {
      sink.requireChangeable(name);
    }
    if (!resumes) {
      target.pendingCopy = outputs.copyOf(now.root(), copy, input.writer());
    } else if (!sink.isHalfWritten()) {
      // A mix of two results is neither, but the journal leads back to the later one.
      target.halfReduced = now.tree();
    }
    return target;
  }

  @Override
  public FileTree original() {
    return input.tree();
  }

  @Override
  public FileTree empty() {
    return parts.fixed();
  }

  @Override
  public SessionSpec<FileTree> spec(SearchRequest request, Settings settings) throws IOException {
    OracleSpec oracle = request.oracle();
    return new SessionSpec<>(
        ReduceWorkflow.NAME,
        request,
        input,
        original(),
        oracle.workspaces(input, input.contents(oracle)),
        settings);
  }

  @Override
  public Optional<Sink<FileTree>> sink() {
    return Optional.of(sink);
  }

  @Override
  public Optional<FileTree> earlierBest(Session<FileTree> session) throws IOException {
    if (halfReduced != null) {
      requireLeftBy(session, halfReduced, input.label());
    }
    if (sink instanceof OutputDirectory directory
        && session.isResumed()
        && Files.isDirectory(sink.path(), NOFOLLOW_LINKS)) {
      TreeScan scan = new TreeScan().add("", sink.path());
      FileTree left = OutputDirectory.unmasked(scan.read(), original());
      if (scan.isWhole() && session.resumesFrom(left)) {
        directory.skipBackup();
        return Optional.of(left);
      }
    }
    if (isOccupied) {
      throw session.giveUp(
          Reason.BAD_OUTPUT,
          "cannot write "
              + sink.path()
              + ": it is a directory with something in it, which no unfinished search left as it is"
              + " now. Choose another path.");
    }
    return Optional.ofNullable(halfReduced);
  }

  @Override
  public void keepOriginal() throws IOException {
    if (pendingCopy != null) {
      pendingCopy.write(original());
      pendingCopy = null;
    }
  }

  @Override
  public void prepare(FileTree from, Strategy strategy, Consumer<String> notices) {
    parts.startFrom(from);
  }

  @Override
  public Optional<FileTree> firstCut(Session<FileTree> session, Consumer<String> notices)
      throws Stopped {
    return Optional.of(parts.settle(session, LAST_CHECKS, notices));
  }

  @Override
  public Found<FileTree> reduce(
      Session<FileTree> session,
      Strategy strategy,
      Consumer<Event<FileTree>> listener,
      Consumer<String> notices)
      throws Stopped {
    FileTree fixed = parts.fixed();
    try (TreeReduction reduction = new TreeReduction(parts.reducible(), strategy, notices)) {
      TreeReduction.Result result =
          session.reduce(() -> reduction.search().asking(fixed::plus), LAST_CHECKS, listener);
      return new Found<>(fixed.plus(result.tree()), result.minimalBy());
    }
  }

  @Override
  public FileTree delivered(FileTree candidate) {
    return candidate;
  }

  @Override
  public FileTree files(FileTree candidate) {
    return candidate;
  }

  @Override
  public String taggedName(String tag) {
    return input.name() + "." + tag;
  }

  @Override
  public Path save(Candidate other, Path usual, Outputs outputs) throws IOException {
    OutputDirectory saved = outputs.tree(outputs.freeName(usual), input.writer(), input.root());
    saved.write((FileTree) other);
    return saved.path();
  }

  private static Path beside(TreeInput input, String suffix) {
    Optional<Path> named = input.path().filter(path -> !path.endsWith(".") && !path.endsWith(".."));
    return Path.of(
        named
                .map(Path::toString)
                .orElse(input.path().isPresent() ? input.root().toString() : input.name())
            + suffix);
  }
}
