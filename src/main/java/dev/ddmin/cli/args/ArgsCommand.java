package dev.ddmin.cli.args;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.joining;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Budget;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.isolate.ArgumentSearch;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.layout.Contents;
import dev.ddmin.oracle.layout.Site;
import dev.ddmin.output.OutputFile;
import dev.ddmin.process.Shell;
import dev.ddmin.report.Progress;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.BugReportModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code ddmin args}. */
@Command(
    name = "ddmin args",
    customSynopsis = {
      "ddmin args [OPTION...] INPUT -- PROGRAM [ARG...]",
      "       ddmin args [OPTION...] --oracle TEST INPUT"
    },
    description =
        "Finds which of the shell-quoted arguments in INPUT cause the failure, or prevent it. They"
            + " replace a lone {} or follow the last ARG; TEST gets them as \"$@\". It runs here.")
public final class ArgsCommand extends SearchCommand {
  private static final int LAST_CHECKS = 1;
  private static final int REPEATS = 7;
  private static final Contents<Arguments> AS_WORDS =
      (candidate, directory, temp) ->
          new Site(directory, temp, candidate.words(), Site.NO_INPUT, true);

  @Option(names = "--all", description = "Go on to every other set that shares no argument.")
  private boolean all;

  // Each has the effect. If the search was stopped, the last may not be minimal.
  private final List<Arguments> sets = new ArrayList<>();

  /** The file of arguments, which no word of the oracle's means. */
  private record Words(Optional<Path> path, String name) implements Input {
    @Override
    public boolean isNamedBy(String word) {
      return false;
    }
  }

  @Override
  public String name() {
    return "args";
  }

  @Override
  protected void validate() {
    oracle.takeWords();
  }

  @Override
  protected Stream<String> otherInputs() {
    return Stream.empty();
  }

  @Override
  protected Status execute(Context context) throws IOException, Stopped {
    FileInput source = source(context);
    Arguments given = parse(source);
    OutputFile file =
        output == null || output.equals(STANDARD_STREAM) ? null : context.outputs().chosen(output);
    Input input = new Words(source.path(), source.name());
    try (Session<Arguments> session =
        new Session<>(this, input, given, oracle.layout(input, AS_WORDS), Settings.NONE, context)) {
      Outcome effect = effect(session, given);
      String verb = effect == FAIL ? "causes" : "prevents";
      context.summary().put("effect", verb);
      context.statistics().settle();
      Status status;
      do {
        session.beginRound();
        status = find(session, new ArgumentSearch(given, effect));
      } while (status == Status.COMPLETE && session.isNewlyFlaky());
      Bytes lines =
          Bytes.utf8(sets.stream().map(set -> Shell.quote(set.words()) + "\n").collect(joining()));
      if (file != null) {
        file.write(lines);
      }
      print(lines, context.console());
      if (context.dossier().isPresent()) {
        report(session, given, effect, status, context.dossier().get());
      }
      session.finish(status == Status.COMPLETE);
      context
          .summary()
          .put("sets", sets.stream().map(Arguments::words).toList())
          .put("output", file == null ? null : output);
      context
          .console()
          .notice(
              String.format(
                  "of %s, %s %s the failure; %s; %s",
                  Text.count(given.size(), "argument"),
                  sets.size() == 1
                      ? "a set of " + sets.get(0).size()
                      : "each of " + sets.size() + " sets",
                  verb,
                  context.statistics(),
                  status == Status.COMPLETE ? "1-minimal" : "stopped early, --resume goes on"));
      return status;
    }
  }

  private void report(
      Session<Arguments> session,
      Arguments given,
      Outcome effect,
      Status status,
      BugReportModel dossier)
      throws IOException {
    dossier.title("The arguments that " + (effect == FAIL ? "cause" : "prevent") + " the failure");
    for (Arguments set : sets) {
      dossier.text(BugReportModel.Section.RESULT, "", "", "sh", Shell.quote(set.words()));
    }
    List<List<String>> found = sets.stream().flatMap(set -> set.groups().stream()).toList();
    dossier.survivors(
        "",
        Stream.of(given, given.only(i -> found.contains(given.groups().get(i))))
            .map(
                some -> Bytes.utf8(some.groups().stream().map(Shell::quote).collect(joining("\n"))))
            .toList());
    dossier.fact(
        "Size",
        Text.count(given.size(), "argument")
            + " -> "
            + sets.stream().map(set -> Long.toString(set.size())).collect(joining(", ")));
    dossier.minimality(status, "1-minimal");
    session.attest(effect == FAIL ? sets.get(sets.size() - 1) : Arguments.NONE, dossier);
  }

  private static Arguments parse(FileInput source) {
    String text = source.bytes().toString();
    try {
      if (text.contains("\0") || !Bytes.utf8(text).equals(source.bytes())) {
        throw new IllegalArgumentException("it is not UTF-8 text");
      }
      Arguments arguments = Arguments.parse(text);
      if (arguments.size() == 0) {
        throw new IllegalArgumentException("it has no arguments");
      }
      return arguments;
    } catch (IllegalArgumentException e) {
      throw new Problem(
          Reason.BAD_INPUT,
          source.label() + ": " + e.getMessage() + ". Write the arguments as for a shell.");
    }
  }

  /** The outcome that the arguments bring about. */
  private Outcome effect(Session<Arguments> session, Arguments given) throws IOException, Stopped {
    boolean causes = session.reproduce(List.of(given, Arguments.NONE)).equals(given);
    if (!oracle.flaky && !session.isResumed()) {
      repeat(session, causes ? given : Arguments.NONE);
    }
    Outcome other =
        causes ? session.check(Arguments.NONE) : session.outcome(given, Budget.UNLIMITED);
    if (other == FAIL) {
      throw session.giveUp(
          Reason.EMPTY_FAILS,
          "it fails with all the arguments and with none, so they seem to make no difference. A"
              + " script gets them as \"$@\"; a program, for a lone {} or at its end.");
    }
    if (!causes && other != PASS) {
      throw session.giveUp(
          Reason.PASSING_UNRESOLVED,
          "it fails without the arguments, but with them it goes wrong in some other way. Take"
              + " out those that the program rejects.");
    }
    return causes ? FAIL : PASS;
  }

  /**
   * Looks for flakiness, which a search this short would seldom meet by itself. A failure that
   * shows so often in a row is unlikely to hide from both the search and its last check.
   */
  private void repeat(Session<Arguments> session, Arguments failing) throws Stopped {
    // A budget is for the search first.
    long repeats = Math.min(REPEATS, search.budget(0).runs() / 4);
    for (int i = 0; i < repeats; i++) {
      if (session.check(failing) != FAIL) {
        return;
      }
    }
  }

  private Status find(Session<Arguments> session, ArgumentSearch search) {
    sets.clear();
    BitSet rest = new BitSet();
    rest.set(0, search.all().groups().size());
    try {
      do {
        sets.add(search.all().only(rest::get));
        BitSet found =
            session.run(
                search.within(rest),
                LAST_CHECKS,
                event -> follow(event, search.effect(), session.progress()));
        sets.set(sets.size() - 1, search.all().only(found::get));
        rest.andNot(found);
      } while (all
          && !rest.isEmpty()
          && !sets.contains(Arguments.NONE)
          && session.outcome(search.all().only(rest::get), LAST_CHECKS) == search.effect());
      session.beginLastChecks();
      for (Arguments set : sets) {
        if ((set.size() == 0 || !session.shows(set, search.effect())) && !session.isNewlyFlaky()) {
          throw session.giveUp(
              Reason.NOT_REPRODUCED,
              "the arguments found did not do the same when tested again. Does one run leave"
                  + " something behind for the next?\n"
                  + session.lastRun());
        }
      }
      return Status.COMPLETE;
    } catch (Stopped e) {
      return Status.of(e);
    }
  }

  private void follow(Event<Arguments> event, Outcome effect, Progress progress) {
    if (event instanceof Event.Answered<Arguments> answer && answer.verdict().outcome() == effect) {
      sets.set(sets.size() - 1, answer.candidate());
      progress.gain(answer.step(), answer.candidate());
    }
  }
}
