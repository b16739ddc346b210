package dev.ddmin.debug.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Rewriter;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.run.Debuggee;
import dev.ddmin.debug.run.Stop;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.State;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.view.Listing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries out the user's commands, one line at a time. Whatever goes wrong, the shell goes on. */
public final class Interpreter {
  private static final int REPAIR_SECONDS = 20;
  private static final Pattern LINE = Pattern.compile("([a-zA-Z]+|\\S+)\\s*(.*?)[;\\s]*");
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:(?:var|concrete)"
              + " +)?(.+?)(?:\\s*:?=\\s*|(?<![>.])\\s+(?:to\\s+)?(?=[^=\\s]+$))([^=]+)");

  private final Builder builder;
  private final Function<Source, Builder.Build> loader;
  private final Screen screen;
  private final Display display;
  private @Nullable Session session;
  private boolean hasChangedHere;
  private volatile boolean isInterrupted;

  /** The loader translates and builds the text of the source file. */
  public Interpreter(Cc compiler, Function<Source, Builder.Build> loader, Screen screen) {
    this.builder = new Builder(compiler);
    this.loader = loader;
    this.screen = screen;
    this.display = new Display(screen);
  }

  /** Reads and compiles the program, unless that has been done. */
  public Session session() {
    if (session == null) {
      try {
        Source source = new Source(Files.readString(builder.compiler().source(), ISO_8859_1));
        session = new Session(builder, loader.apply(source));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      display.limits(session.program());
    }
    return session;
  }

  boolean isLoaded() {
    return session != null;
  }

  void load() {
    Failures.report(screen, this::session);
  }

  /** Ends the command that is being carried out. Any thread may call it. */
  public void interrupt() {
    isInterrupted = true;
  }

  /** What can follow {@code change} or {@code print}. */
  List<String> names() {
    return session != null && session.hasStarted()
        ? new Paths(session.run().state()).names()
        : List.of();
  }

  /** Returns false for the command that ends the shell. */
  public boolean execute(String line) {
    Matcher parts = LINE.matcher(line.replaceFirst("(^|\\s)(#|//).*", "").strip());
    if (!parts.matches()) {
      return true;
    }
    isInterrupted = false;
    List<Verb> done = new ArrayList<>();
    Failures.report(
        screen,
        () -> {
          done.add(Verb.of(parts.group(1)));
          execute(done.get(0), parts.group(2));
        });
    return !done.contains(Verb.QUIT);
  }

  private void execute(Verb verb, String argument) {
    switch (verb) {
      case HELP -> display.say(Verb.help());
      case QUIT -> {}
      case START -> start(argument, false);
      case RUN -> start(argument, true);
      default -> {
        if (session == null) {
          throw new DebugException(
              "the program has not started. 'start' starts it, or says why it cannot");
        }
        execute(verb, argument, session);
      }
    }
  }

  private void execute(Verb verb, String argument, Session on) {
    int count =
        Set.of(Verb.NEXT, Verb.STEP, Verb.CONTINUE).contains(verb) ? number(verb, argument, 1) : 1;
    switch (verb) {
      case NEXT, STEP -> move(count, stepper -> stepper.line(verb == Verb.STEP, skips()));
      case CONTINUE -> move(count, stepper -> stepper.toBreakpoint(skips()));
      case FINISH -> move(1, stepper -> stepper.toCaller(skips()));
      case ENTER -> move(1, Stepper::enter);
      case LEAVE -> move(1, Stepper::leave);
      case FLIP -> move(1, Stepper::flip);
      case BREAK -> breakAt(argument, on);
      case DELETE -> on.breakpoints.removeIf(line -> line == number(verb, argument, line));
      case CHANGE -> change(argument, on);
      case SPEC -> new Repairing(on, display).spec();
      case FORGET -> new Repairing(on, display).forget(number(verb, argument, 0));
      case REPAIR ->
          new Repairing(on, display)
              .repair(name(), number(verb, argument, REPAIR_SECONDS), () -> isInterrupted);
      case REJECT ->
          new Repairing(on, display)
              .reject(name(), number(verb, argument, REPAIR_SECONDS), () -> isInterrupted);
      case REWRITE -> {
        write(verb, argument, new Rewriter(on.program(), on.patch()).text().getBytes(ISO_8859_1));
        if (on.patch().equals(Patch.NONE)) {
          display.say("Nothing is repaired yet, so it is the source as it was.");
        }
      }
      case DRAW -> {
        if (argument.isEmpty()) {
          display.again(on);
        } else if (unquoted(argument).matches("(?i).*\\.svg")) {
          write(verb, argument, display.svg(on).getBytes(UTF_8));
        } else {
          // 'draw list' must not overwrite a program of that name.
          throw verb.misuse();
        }
      }
      case PRINT -> print(argument.replace(" ", ""), on.state());
      default ->
          display.say(
              String.join(
                  "\n",
                  new Listing(on.program(), on.patch()).around(on.state().position().point())));
    }
  }

  private void start(String argument, boolean goesOn) {
    Session on = session();
    String[] parts = argument.split("<", 2);
    Optional<String> input = parts.length == 2 ? Optional.of(unquoted(parts[1])) : Optional.empty();
    if (input.filter(file -> !Files.isReadable(Path.of(file))).isPresent()) {
      throw new DebugException(
          "cannot read " + input.get() + "; check the path and its permissions");
    }
    List<String> words =
        Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+")
            .matcher(parts[0])
            .results()
            .map(word -> unquoted(word.group()))
            .toList();
    Debuggee.Launch launch = argument.isEmpty() ? on.launch() : new Debuggee.Launch(words, input);
    if (!launch.equals(on.launch()) && !on.specification().specs().isEmpty()) {
      display.say("The specs were for another input, and are forgotten.");
    }
    on.start(launch);
    hasChangedHere = false;
    display.reset();
    if (goesOn && !on.breakpoints.contains(on.state().position().point().line())) {
      move(1, stepper -> stepper.toBreakpoint(false));
    } else {
      display.stop(on);
    }
  }

  private void move(int count, Function<Stepper, Stop> motion) {
    Session on = session();
    for (int i = 0; i < count && !isInterrupted; i++) {
      Stop stop =
          motion.apply(on.stepper(Deadline.after(Debuggee.TIME_LIMIT, () -> isInterrupted)));
      hasChangedHere = false;
      if (stop.isFailure() || stop.reason() == Stop.Reason.ENDED) {
        break;
      }
    }
    display.stop(on);
  }

  /** A statement that has crashed would crash again, unless something has changed. */
  private boolean skips() {
    return session().run().stop().isInStatement() && !hasChangedHere;
  }

  private void breakAt(String argument, Session on) {
    String place = argument.replaceFirst(".*:", "");
    Program program = on.program();
    Routine routine = program.routines().get(place);
    if (routine == null && place.matches("[a-zA-Z_]\\w*")) {
      throw new DebugException(
          "there is no function "
              + place
              + " to stop in. There are "
              + String.join(", ", program.routines().keySet()));
    }
    int line =
        routine != null
            ? program.source().line(routine.span().start())
            : place.isEmpty() ? on.state().position().point().line() : number(Verb.BREAK, place, 0);
    Point point =
        Stepper.pointAt(program, line)
            .orElseThrow(
                () -> new DebugException("there is no statement in or after line " + line));
    on.breakpoints.add(point.line());
    display.say("Breakpoint in " + new Listing(program, on.patch()).location(point));
  }

  private void change(String argument, Session on) {
    Matcher parts = ASSIGNMENT.matcher(argument);
    if (!parts.matches()) {
      throw Verb.CHANGE.misuse();
    }
    Paths paths = new Paths(on.state());
    Cell cell = paths.cell(parts.group(1).replace(" ", ""));
    String value = parts.group(2).strip();
    long number = paths.value(value.startsWith("'") ? value : value.replace(" ", ""), cell);
    on.change(cell, number);
    hasChangedHere = true;
    display.state(on);
  }

  private void print(String target, State state) {
    if (target.isEmpty()) {
      throw Verb.PRINT.misuse();
    }
    display.say(target + " = " + state.show(new Paths(state).cell(target)));
  }

  private void write(Verb verb, String argument, byte[] bytes) {
    if (argument.isEmpty()) {
      throw verb.misuse();
    }
    Path file =
        Path.of(
            unquoted(argument)
                .replaceFirst(
                    "^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))));
    try {
      if (Files.exists(file)
          && Files.exists(builder.compiler().source())
          && Files.isSameFile(file, builder.compiler().source())) {
        throw new DebugException(
            file + " is the source file, which is never changed. Name another");
      }
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new DebugException("cannot write " + Failures.describe(e));
    }
    display.say("Wrote " + file + ".");
  }

  private String name() {
    return builder.compiler().source().toString();
  }

  private static String unquoted(String text) {
    return text.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
  }

  private static int number(Verb verb, String argument, int otherwise) {
    if (!argument.matches("([1-9]\\d{0,7})?")) {
      throw verb.misuse();
    }
    return argument.isEmpty() ? otherwise : Integer.parseInt(argument);
  }
}
