package dev.ddmin.cli;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.cli.Problem.Reason;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.Search;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Engine;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Journal;
import dev.ddmin.engine.Stopped;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.CommandOracle;
import dev.ddmin.oracle.Layout;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.SameFailure;
import dev.ddmin.oracle.Scratch;
import dev.ddmin.oracle.Signature;
import dev.ddmin.process.Runner;
import dev.ddmin.report.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** An oracle and an engine, wired up from the options, with the checks that frame every search. */
final class Session<C extends Candidate> implements AutoCloseable {
  private static final int TRIES = 3;
  private static final String CHECK = "check";

  private final SearchCommand command;
  private final Input input;
  private final C original;
  private final Layout<C> layout;
  private final Context context;
  private final SameFailure sameFailure;
  private final Protocol protocol;
  private final Limits limits;
  private final Runner runner;
  private final Scratch scratch;
  private final CommandOracle<C> oracle;
  private final Recall recall;
  private final Progress progress;
  private final Engine<C> engine;
  private Consumer<Event<C>> follower = event -> {};

  /**
   * Starts a session, which has run nothing yet.
   *
   * @param original the candidate that fails
   * @param settings the command's own options that the course of its search depends on
   */
  Session(
      SearchCommand command,
      Input input,
      C original,
      Layout<C> layout,
      String settings,
      Context context)
      throws IOException {
    this.command = command;
    this.input = input;
    this.original = original;
    this.layout = layout;
    this.context = context;
    sameFailure = new SameFailure(input.name());
    protocol = command.oracle.protocol(input, sameFailure);
    limits = command.oracle.limits();
    String temp = System.getenv().getOrDefault("TMPDIR", "");
    Path root = Scratch.newRoot(Path.of(temp.isEmpty() ? "/tmp" : temp));
    Digest digest = Digest.of(original);
    recall = Recall.open(key(digest, settings), command.search.resume, context.console());
    List<Path> litter = new ArrayList<>(context.outputs().drafts());
    litter.add(root);
    runner = new Runner(litter);
    scratch = new Scratch(root);
    oracle = new CommandOracle<>(protocol, layout, limits, scratch, runner);
    progress = new Progress(context.console(), context.statistics());
    int jobs = command.search.jobs(command.oracle.sharesDirectory());
    // The original may be huge, and comparing is much quicker than hashing.
    Function<C, Digest> digester =
        candidate -> candidate.equals(original) ? digest : Digest.of(candidate);
    engine = new Engine<>(oracle, digester, recall.cache(), jobs, this::dispatch);
    context.interruption().onSignal(engine::interrupt);
    context.statistics().startAt(original);
  }

  /** A session for one file. */
  static Session<Bytes> of(SearchCommand command, Source input, String settings, Context context)
      throws IOException {
    Layout<Bytes> layout = command.oracle.layout(input, input.contents());
    return new Session<>(command, input, input.bytes(), layout, settings, context);
  }

  /** Makes sure that the original fails, and says how. */
  void reproduce() throws IOException, Stopped {
    warn();
    engine.limit(new Budget(Budget.UNLIMITED.runs(), command.search.budget(0).time()));
    try {
      if (!shows(original, FAIL)) {
        throw giveUp(Reason.NOT_REPRODUCED, diagnosis().notReproduced(oracle.latest()));
      }
    } catch (Stopped e) {
      if (e.interrupted()) {
        throw e;
      }
      throw giveUp(
          Reason.NOT_REPRODUCED,
          "--max-time was up before the original failed. Allow more; if it hangs, see --hangs.");
    }
    announceFailure();
  }

  /** Says how the latest check failed, unless that was only for want of a file. */
  void announceFailure() {
    Optional<String> missingFile = diagnosis().missingFile(oracle.latest());
    if (missingFile.isPresent()) {
      throw giveUp(Reason.NOT_REPRODUCED, missingFile.get());
    }
    Optional<String> signature = sameFailure.sought().map(Signature::toString);
    context.summary().put("signature", signature.orElse(null));
    signature.ifPresent(text -> context.console().notice("the failure to keep: " + text));
  }

  /** Runs a search within the budget, less some runs for the last checks. */
  <R> R run(Search<C, R> search, int heldBack, Consumer<Event<C>> listener) throws Stopped {
    engine.limit(command.search.budget(heldBack));
    follower = listener;
    try {
      return engine.run(search);
    } finally {
      follower = event -> {};
    }
  }

  /** The outcome of one candidate, from the cache if it is there. */
  Outcome outcome(C candidate, int heldBack) throws Stopped {
    return run(new Search.Ask<>(candidate, CHECK, 0, Search.Done::new), heldBack, event -> {});
  }

  /** Lifts the budget and lengthens the time limit, for the checks of what is delivered. */
  void beginLastChecks() {
    engine.limit(Budget.UNLIMITED);
    limits.confirm();
    layout.beginLastChecks();
  }

  /** Whether fresh runs give this outcome, at least once in a few tries. */
  boolean shows(C candidate, Outcome expected) throws Stopped {
    for (int i = 0; i < TRIES; i++) {
      Verdict verdict = engine.check(candidate, CHECK);
      if (verdict.outcome() == expected) {
        follow(verdict);
        return true;
      }
    }
    return false;
  }

  /** The outcome of a fresh run, which a starting check may have whatever the budget. */
  Outcome check(C candidate) throws Stopped {
    engine.limit(Budget.UNLIMITED);
    return engine.check(candidate, CHECK).outcome();
  }

  Optional<Outcome> known(C candidate) {
    return recall.cache().get(Digest.of(candidate)).map(Verdict::outcome);
  }

  /** Describes the latest check. */
  String lastRun() {
    return Diagnosis.describe(oracle.latest());
  }

  boolean isResumed() {
    return recall.resumed();
  }

  /** Whether the search that is being resumed saw this candidate fail. */
  boolean resumesFrom(C candidate) {
    return isResumed() && known(candidate).equals(Optional.of(FAIL));
  }

  Diagnosis diagnosis() {
    return new Diagnosis(command.oracle, protocol, input);
  }

  List<SameFailure.Other> otherCrashes() {
    return sameFailure.others();
  }

  /** The problem to throw when the search cannot begin. */
  Problem giveUp(Reason reason, String message) {
    if (!recall.resumed()) {
      recall.discard();
    }
    return new Problem(reason, message);
  }

  /** Call it when the result is safely written. */
  void finish(boolean complete) {
    progress.listPasses();
    if (complete) {
      recall.discard();
    }
  }

  @Override
  public void close() {
    engine.close();
    runner.close();
    scratch.close();
    recall.close();
  }

  private void dispatch(Event<C> event) {
    if (event instanceof Event.Answered<C> answer) {
      follow(answer.verdict());
    } else if (event instanceof Event.Ended<C> run && layout.sharesBuilds()) {
      run.verdict().ifPresent(this::follow);
    }
    follower.accept(event);
    context.statistics().accept(event);
    progress.accept(event);
  }

  private void follow(Verdict verdict) {
    if (layout.sharesBuilds()) {
      limits.followSlowest(verdict.outcome(), verdict.time());
    } else if (verdict.outcome() == FAIL) {
      limits.follow(verdict.time());
    }
  }

  private void warn() {
    if (command.oracle.comparesUnchecked()) {
      context
          .console()
          .notice(
              "warning: without --valid, the result may differ only because it is no longer a"
                  + " valid input, say by undefined behaviour");
    }
    if (!Runner.isolatesCommands()) {
      context
          .console()
          .notice(
              "the native library did not load: runs share this terminal, and a signal shows as an"
                  + " exit status of 128 and up");
    }
  }

  private Journal.Key key(Digest digest, String settings) throws IOException {
    Path place = Path.of(input.label()).toAbsolutePath().normalize();
    List<Path> oracleFiles =
        command.oracle.files().stream().filter(f -> !input.isNamedBy(f.toString())).toList();
    return new Journal.Key(
        Digest.of(command.name() + " " + place),
        digest,
        Digest.of(input.name() + command.oracle.fingerprint() + settings),
        Recall.digest(oracleFiles));
  }
}
