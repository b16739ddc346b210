package dev.ddmin.workflow.args;

import static dev.ddmin.core.Outcome.FAIL;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.output.OutputFile;
import dev.ddmin.process.ByteText;
import dev.ddmin.process.Shell;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Input;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchLoop;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.SessionSpec;
import dev.ddmin.session.Witness;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code ddmin args}. */
public final class ArgsWorkflow {
  public static final String NAME = "args";

  private static final Contents<Arguments> AS_WORDS =
      (candidate, directory, temp) ->
          new Site(directory, temp, candidate.words(), Site.NO_INPUT, true);

  /** The file of arguments, which no word of the oracle's means. */
  private record Words(Optional<Path> path, String name) implements Input {
    @Override
    public boolean isNamedBy(String word) {
      return false;
    }
  }

  private ArgsWorkflow() {}

  public static ArgsResult run(ArgsRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    SearchRequest search = request.search();
    Arguments given = parse(request.input(), request.lines());
    Optional<OutputFile> file = search.claimOutput(runtime.outputs());
    Input input = new Words(request.input().path(), request.input().name());
    SessionSpec<Arguments> spec =
        new SessionSpec<>(
            NAME, search, input, given, search.oracle().workspaces(input, AS_WORDS), Settings.NONE);
    try (Session<Arguments> session = new Session<>(spec, runtime)) {
      ArgsGoal goal = new ArgsGoal(session, given, request, runtime);
      Ending<List<Arguments>> end = SearchLoop.run(session, goal);
      List<Arguments> sets = end.best();
      Bytes lines =
          Bytes.wrap(
              ByteText.encode(
                  sets.stream().map(set -> Shell.quote(set.words()) + "\n").collect(joining())));
      if (file.isPresent()) {
        file.get().write(lines);
      }
      Optional<Witness> witness =
          session.witness(goal.effect() == FAIL ? sets.get(sets.size() - 1) : Arguments.NONE);
      return new ArgsResult(
          given,
          goal.effect(),
          sets,
          lines,
          search.outputPath(),
          session.conclude(end.status(), witness));
    }
  }

  private static Arguments parse(FileInput source, boolean lines) {
    String text = ByteText.decode(source.bytes().latin1().getBytes(ISO_8859_1));
    if (text.contains("\0")) {
      throw new Problem(
          Reason.BAD_INPUT,
          source.label()
              + ": it has a NUL byte, which no argument can. If it is UTF-16, save it as UTF-8.");
    }
    try {
      Arguments arguments = lines ? Arguments.ofLines(text) : Arguments.parse(text);
      if (arguments.size() == 0) {
        throw new IllegalArgumentException("it has no arguments");
      }
      return arguments;
    } catch (IllegalArgumentException e) {
      throw new Problem(
          Reason.BAD_INPUT,
          source.label()
              + ": "
              + e.getMessage()
              + (lines
                  ? ". Write one on each line."
                  : ". Write the arguments as for a shell, or one on each line with --lines."));
    }
  }
}
