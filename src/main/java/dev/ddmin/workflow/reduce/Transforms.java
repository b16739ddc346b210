package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.process.Confinement;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Runner;
import dev.ddmin.process.Shell;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.session.Observer;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The user's own edits: shell code that gets a file and prints another. */
final class Transforms<C extends Candidate> implements AutoCloseable {
  static final String STEP = "transform";

  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
  // As much as is kept of a command's output.
  private static final int MOST_BYTES = 8 << 20;

  private final List<String> snippets;
  private final FileTarget<C> target;
  private final OracleSpec oracle;
  private final Observer observer;
  private final LocalExecutor.Host host;
  private final Set<String> complainedOf = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  Transforms(List<String> snippets, FileTarget<C> target, OracleSpec oracle, Observer observer)
      throws IOException {
    this.snippets = snippets;
    this.target = target;
    this.oracle = oracle;
    this.observer = observer;
    Path root = Scratch.newRoot();
    Runner runner = new Runner(List.of(root), Set.of());
    Optional<Confinement> confinement =
        !oracle.unconfined() && Confinement.isPossible()
            ? Optional.of(new Confinement(observer::notice))
            : Optional.empty();
    host = new LocalExecutor.Host(runner, new Scratch(root), confinement);
  }

  List<String> snippets() {
    return snippets;
  }

  /** What a snippet makes of a failing candidate, if that is new, is wanted, and fails too. */
  Optional<C> apply(Session<C> session, String snippet, C from, Predicate<C> wanted)
      throws Stopped {
    // The first answer is known. It puts the snippet inside a search, which can be stopped.
    Search<C, Optional<C>> search =
        new Search.Ask<>(
            from,
            STEP,
            1,
            known ->
                run(snippet, from)
                    .filter(made -> !made.equals(from) && wanted.test(made))
                    .map(this::ask)
                    .orElse(new Search.Done<>(Optional.empty())));
    return session.run(search, ReductionTarget.LAST_CHECKS, event -> {});
  }

  @Override
  public void close() {
    closed = true;
    host.runner().close();
    host.scratch().close();
  }

  private Search<C, Optional<C>> ask(C made) {
    return new Search.Ask<>(
        made,
        STEP,
        0.5,
        outcome -> new Search.Done<>(Optional.of(made).filter(any -> outcome == Outcome.FAIL)));
  }

  private Optional<C> run(String snippet, C from) {
    Trial trial = perform(snippet, target.delivered(from));
    Execution run = trial.execution();
    long length = run.out().length();
    if (trial.outcome() == Outcome.FAIL && length > 0 && length <= MOST_BYTES) {
      return Optional.of(target.read(Bytes.ofLatin1(run.out().latin1(0, (int) length))));
    }
    String why =
        trial.outcome() != Outcome.FAIL
            ? run.exit()
                + run.err()
                    .text()
                    .lines()
                    .findFirst()
                    .map(line -> ", " + Text.clip(line, 200))
                    .orElse("")
            : length == 0 ? "it printed nothing" : "it printed more than 8 MiB";
    // Closing kills a snippet that a stopped search has left running.
    if (!closed && complainedOf.add(snippet)) {
      observer.notice("--transform " + Shell.quote(snippet) + " gave no candidate: " + why);
    }
    return Optional.empty();
  }

  /**
   * It runs as an interestingness test does, but where the user stands, beside the user's tools.
   */
  private Trial perform(String snippet, Bytes file) {
    Protocol protocol =
        new Protocol(
            Optional.empty(),
            Optional.empty(),
            Invocation.snippet(snippet),
            Criterion.script(),
            Optional.of(Path.of("").toAbsolutePath()));
    FileInput input = target.input;
    try {
      return new LocalExecutor<>(
              host, protocol, oracle.workspaces(input, input.contents()), input.bytes()::equals)
          .perform(file, new Limits(Optional.of(TIME_LIMIT), false, 0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }
}
