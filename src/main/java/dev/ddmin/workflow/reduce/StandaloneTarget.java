package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.ListSearch;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A source file in its build, on the way to one that needs no other. The first run is the user's
 * command, so the failure to keep is the build's. All others are in a directory of their own.
 */
final class StandaloneTarget extends FileTarget<Compilation> {
  private static final String STEP = "arguments";

  private final CompileCommand command;
  private final Preprocessed text;
  private final Compilation original;
  private Compilation start;

  StandaloneTarget(ResultFile result, OracleSpec oracle) throws IOException {
    super(result);
    command = CompileCommand.parse(oracle.program(), input);
    text = Preprocessed.by(command);
    // With its markers, so that whatever is made of it is smaller.
    original = new Compilation(text.marked(), command.options(), true);
    start = original;
  }

  @Override
  public Compilation original() {
    return original;
  }

  @Override
  public Compilation empty() {
    return whole(Bytes.EMPTY);
  }

  @Override
  Compilation read(Bytes bytes) {
    return start.with(bytes);
  }

  @Override
  public Bytes delivered(Compilation candidate) {
    return candidate.inBuild() ? input.bytes() : candidate.source();
  }

  @Override
  public Bytes measured() {
    return text.marked();
  }

  @Override
  Bytes text(Compilation candidate) {
    return candidate.source();
  }

  @Override
  Compilation withText(Bytes source) {
    return start.with(source);
  }

  @Override
  public SessionSpec<Compilation> spec(SearchRequest request, Settings settings)
      throws IOException {
    OracleSpec oracle = request.oracle().running(List.of(command.compiler(), "{}"));
    WorkspaceProvider<Compilation> fresh = oracle.workspaces(input, this::write);
    return new SessionSpec<>(
        ReduceWorkflow.NAME,
        new SearchRequest(oracle, request.output(), request.resume(), request.wantsWitness()),
        input,
        original,
        // No run is given files from beside the user.
        fresh,
        settings.flag("standalone", true));
  }

  @Override
  public void prepare(Compilation from, Strategy strategy, Consumer<String> notices) {
    start = from;
  }

  @Override
  public Optional<Compilation> firstCut(Session<Compilation> session, Consumer<String> notices)
      throws Stopped {
    Compilation alone = start.inBuild() ? preprocessed(session) : start;
    start = session.run(fewerOptions(alone), LAST_CHECKS, event -> {});
    return Optional.of(start);
  }

  /** A smaller source may need fewer options, and then be smaller yet. */
  @Override
  public Found<Compilation> reduce(
      Session<Compilation> session,
      Strategy strategy,
      Consumer<Event<Compilation>> listener,
      Consumer<String> notices)
      throws Stopped {
    while (true) {
      Compilation from = start;
      Reduced reduced;
      try (Reduction reduction = new Reduction(input.name(), from.source(), strategy, notices)) {
        reduced =
            session.reduce(() -> reduction.search().asking(from::with), LAST_CHECKS, listener);
      }
      Compilation small = from.with(reduced.bytes());
      Compilation shorter = session.run(fewerOptions(small), LAST_CHECKS, listener);
      if (shorter.equals(small)) {
        return new Found<>(small, reduced.minimalBy());
      }
      start = shorter;
    }
  }

  @Override
  public Optional<ReduceResult.ShortCommand> command(Compilation result) {
    List<String> words = new ArrayList<>(List.of(command.compiler()));
    words.addAll(result.words());
    String name =
        sink()
            .filter(file -> !file.isStream())
            .map(file -> file.path().toFile().getName())
            .orElse(input.name());
    words.add(result.inBuild() ? command.source() : name);
    return Optional.of(new ReduceResult.ShortCommand(words, text.version()));
  }

  /** Line markers come last, for a search spends many runs on them. */
  private Compilation preprocessed(Session<Compilation> session) throws Stopped {
    // Without markers, the compiler warns of the system's headers too.
    List<List<String>> lenient =
        command.laterOptions().stream()
            .filter(option -> !CompileCommand.makesWarningsErrors(option))
            .toList();
    for (Compilation alone :
        List.of(
            whole(text.plain()),
            new Compilation(text.plain(), lenient, false),
            whole(text.marked()))) {
      if (session.outcome(alone, LAST_CHECKS) == Outcome.FAIL) {
        return alone;
      }
    }
    throw session.giveUp(
        Reason.NOT_REPRODUCED,
        "the command fails, but not in that way once "
            + input.label()
            + " is preprocessed and alone in a directory. It may need a macro, a comment or another"
            + " file: reduce it without --standalone.");
  }

  private Compilation whole(Bytes source) {
    return new Compilation(source, command.laterOptions(), false);
  }

  private static Search<Compilation, Compilation> fewerOptions(Compilation from) {
    List<List<String>> options = from.options();
    BitSet stages = new BitSet();
    IntStream.range(0, options.size())
        .filter(i -> CompileCommand.isStage(options.get(i)))
        .forEach(stages::set);
    Function<BitSet, Compilation> keeping =
        kept ->
            new Compilation(from.source(), kept.stream().mapToObj(options::get).toList(), false);
    return new ListSearch(options.size(), 0.3)
        .minimize(stages)
        .asking(STEP, keeping)
        .map(result -> keeping.apply(result.kept()));
  }

  private Site write(Compilation candidate, Path directory, Path temp) throws IOException {
    Site alone = input.contents().write(candidate.source(), directory, temp);
    List<String> words = new ArrayList<>(candidate.words());
    if (!candidate.inBuild()) {
      words.addAll(alone.arguments());
      return new Site(directory, temp, words, alone.input(), false);
    }
    // What else a compiler writes goes beside its output.
    words.addAll(List.of(command.source(), "-o", temp.resolve("out").toString()));
    Path here = Path.of("").toAbsolutePath();
    return new Site(
        directory, temp, words, Site.NO_INPUT, true, word -> Optional.empty(), here, Map.of());
  }
}
