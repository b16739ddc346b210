package dev.ddmin.session;

import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Digest;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.remote.NoWorkers;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.output.Outputs;
import dev.ddmin.process.Confinement;
import dev.ddmin.process.Runner;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Resources;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.CoverageLog;
import dev.ddmin.store.Identity;
import dev.ddmin.store.ResumeStore;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the sessions of one command share, in turn: the runner of commands, the scratch directory,
 * the budget, the result files and the way to be stopped. It starts nothing until a session needs
 * it.
 */
public final class SearchRuntime implements AutoCloseable {
  // A socket's path has about 100 bytes, of which ssh needs some, and reads % and quotes in it.
  private static final String FIT_FOR_SOCKETS = "[\\w./-]{1,70}";

  /** A runner and its directories. The one for sockets is private, and has a short path. */
  record Host(Runner runner, Path root, Scratch scratch, Path sockets) {}

  /** What a runner is told when it starts, so that sessions which agree on it share one. */
  private record Needs(List<Path> drafts, Set<String> withheldVariables) {}

  private final Resources resources;
  private final Outputs outputs;
  private final Path journals;
  private final Statistics statistics;
  private final Observer observer;
  private final Interruption interruption;
  private final Map<Needs, Host> hosts = new HashMap<>();
  private final List<ResumeStore> finished = new ArrayList<>();
  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final Confinement confinement;
  private volatile @Nullable NoWorkers loss;
  private @Nullable Duration firstSessionAt;
  private Budget heldBack = new Budget(0, Duration.ZERO);

  /** The path is the directory of journals. */
  public SearchRuntime(
      Resources resources,
      Outputs outputs,
      Path journals,
      Statistics statistics,
      Observer observer,
      Interruption interruption) {
    this.resources = resources;
    this.outputs = outputs;
    this.journals = journals;
    this.statistics = statistics;
    this.observer = observer;
    this.interruption = interruption;
    confinement = new Confinement(observer::notice);
  }

  public Resources resources() {
    return resources;
  }

  public Outputs outputs() {
    return outputs;
  }

  public Statistics statistics() {
    return statistics;
  }

  public Observer observer() {
    return observer;
  }

  /** Where journals and histories are kept. */
  public Path stateDirectory() {
    return journals;
  }

  /** A free path that goes with the runtime, however that ends. Ask once a session is open. */
  public Path scratchPath() {
    return hosts.values().iterator().next().scratch.next();
  }

  /** What the sessions so far have left of the budget. */
  public long runsLeft() {
    return resources.budget().runs() - statistics.runs() - heldBack.runs();
  }

  /** What is left of the budget's time, which counts from the first session on. */
  public Duration timeLeft() {
    if (firstSessionAt == null) {
      firstSessionAt = statistics.elapsed();
    }
    return resources
        .budget()
        .time()
        .minus(statistics.elapsed().minus(firstSessionAt))
        .minus(heldBack.time());
  }

  /** Sessions that start from now on leave so much of the budget to later ones. */
  public void holdBack(Budget reserve) {
    heldBack = reserve;
  }

  /** Whether a command has left a search of this input unfinished, with whatever options. */
  public boolean hasUnfinished(String command, OracleSpec oracle, Input input) {
    try {
      // No search has this key, so every journal of the input differs from it.
      return ResumeStore.hasOther(
          journals, identity(command, oracle, input, Digest.of(""), Settings.NONE));
    } catch (IOException e) {
      return false;
    }
  }

  /** Removes the journals of complete searches. Call it once their results are safely delivered. */
  public void forgetFinished() {
    finished.forEach(ResumeStore::discard);
    finished.clear();
  }

  /** What was to follow the complete searches has been stopped, so they are to be resumed too. */
  public void keepFinished() {
    finished.clear();
  }

  /** The digest stands for all else that coverage depends on. */
  public CoverageLog openCoverageLog(
      String command, SearchRequest search, FileInput input, Digest program) throws IOException {
    Identity identity =
        identity(command, search.oracle(), input, Digest.of(input.bytes()), Settings.NONE);
    return new CoverageLog(journals, identity, program, search.resume());
  }

  /** It throws if a search was stopped for want of workers. */
  @Override
  public void close() {
    for (Host host : hosts.values()) {
      host.runner.close();
      host.scratch.close();
    }
    if (loss != null) {
      throw Problem.from(loss);
    }
  }

  Host host(Set<String> withheldVariables) throws IOException {
    Needs needs = new Needs(outputs.drafts(), withheldVariables);
    Host host = hosts.get(needs);
    if (host == null) {
      host = start(needs);
      hosts.put(needs, host);
    }
    return host;
  }

  Optional<Confinement> confinement(OracleSpec oracle) {
    return !oracle.unconfined() && Confinement.isPossible()
        ? Optional.of(confinement)
        : Optional.empty();
  }

  boolean hasDenied() {
    return confinement.hasDenied();
  }

  ResumeStore openStore(SessionSpec<?> spec, Digest original) throws IOException {
    if (!spec.keepsJournal()) {
      return ResumeStore.inMemory();
    }
    Identity identity =
        identity(spec.command(), spec.oracle(), spec.input(), original, spec.settings());
    return ResumeStore.open(
        journals, identity, spec.request().resume(), statistics.runs() == 0, observer::notice);
  }

  /** For what each session of a command would say again. Returns whether it was news. */
  boolean noticeOnce(String message) {
    boolean isNews = said.add(message);
    if (isNews) {
      observer.notice(message);
    }
    return isNews;
  }

  void onInterruption(Runnable stop) {
    interruption.onSignal(stop);
  }

  void finish(ResumeStore store) {
    finished.add(store);
  }

  void lose(NoWorkers none) {
    loss = none;
  }

  private Host start(Needs needs) throws IOException {
    Path root = Scratch.newRoot();
    boolean fits = !resources.workers().isRemote() || root.toString().matches(FIT_FOR_SOCKETS);
    Path sockets = fits ? root : Path.of("/tmp", root.getFileName() + "-ssh");
    List<Path> litter = new ArrayList<>(needs.drafts);
    litter.addAll(List.of(root, sockets));
    Runner runner = new Runner(litter, needs.withheldVariables);
    Scratch scratch = new Scratch(root);
    if (!fits) {
      Files.createDirectory(
          sockets,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    return new Host(runner, root, scratch, sockets);
  }

  private static Identity identity(
      String command, OracleSpec oracle, Input input, Digest original, Settings own)
      throws IOException {
    return Identity.of(
        command,
        input.label(),
        original,
        oracle.settings().text("name", input.name()).plus(own),
        oracle.files().stream().filter(file -> !input.holds(file.toString())).toList());
  }
}
