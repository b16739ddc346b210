package dev.ddmin.workflow.reduce;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One file.
 *
 * @param <C> what the search takes its bytes for
 */
abstract class FileTarget<C extends Candidate> implements ReductionTarget<C> {
  final FileInput input;
  private final ResultFile result;

  FileTarget(ResultFile result) {
    this.result = result;
    input = result.original;
  }

  /** The candidate that a file with these bytes is. */
  abstract C read(Bytes bytes);

  @Override
  public abstract Bytes delivered(C candidate);

  /** What {@code --diff} compares of a candidate. */
  abstract Bytes text(C candidate);

  /** The candidate with that {@link #text}. */
  abstract C withText(Bytes text);

  @Override
  public SessionSpec<C> spec(SearchRequest request, Settings settings) throws IOException {
    return new SessionSpec<>(
        ReduceWorkflow.NAME,
        request,
        input,
        original(),
        request.oracle().workspaces(input, input.contents().taking(this::delivered)),
        settings,
        candidate -> Digest.of(delivered(candidate)));
  }

  @Override
  public Optional<Sink<C>> sink() {
    return result.file.map(file -> file.taking(this::delivered));
  }

  @Override
  public FileTree files(C candidate) {
    int mode = input.mode().contains(PosixFilePermission.OWNER_EXECUTE) ? 0755 : 0644;
    FileTree.Entry entry = new FileTree.Entry(FileTree.Kind.FILE, mode, delivered(candidate));
    return new FileTree(new TreeMap<>(Map.of(input.name(), entry)));
  }

  @Override
  public String taggedName(String tag) {
    return input.taggedName(tag);
  }

  @Override
  public Path save(Candidate other, Path usual, Outputs outputs) throws IOException {
    OutputFile saved = outputs.byDefault(usual, Optional.of(input.mode()));
    @SuppressWarnings("unchecked") // The oracle has seen only this target's candidates.
    C candidate = (C) other;
    saved.write(delivered(candidate));
    return saved.path();
  }

  @Override
  public Optional<C> earlierBest(Session<C> session) throws IOException {
    Optional<C> left = result.halfReduced().map(this::read);
    if (left.isPresent()) {
      requireLeftBy(session, left.get(), input.label());
    } else if (session.isResumed()) {
      left = result.read().map(this::read).filter(session::resumesFrom);
      // A search writes its result file once it has tested the empty input.
      if (left.isPresent() || session.known(empty()).isPresent()) {
        adopt(left.orElse(original()));
      }
    }
    return left;
  }

  @Override
  public Optional<C> edited() throws IOException {
    return result.edited().map(this::read);
  }

  @Override
  public void adopt(C edit) {
    result.file.ifPresent(file -> file.expect(delivered(edit)));
  }

  @Override
  public void keepOriginal() throws IOException {
    result.keepOriginal();
  }
}
