package dev.ddmin.debug.shell;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.tool.DebugException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The commands of the shell. */
enum Verb {
  START("start [ARG...] [< FILE]", "run the program to the first line of main"),
  NEXT("next [COUNT]", "run this line", "n"),
  STEP("step [COUNT]", "the same, but stop in a function that it calls", "s"),
  BREAK("break LINE|FUNCTION", "stop there", "b"),
  DELETE("delete [LINE]", "remove that breakpoint, or all", "d", "clear"),
  CONTINUE("continue [COUNT]", "run to a breakpoint, a crash or the end", "c", "cont"),
  FINISH("finish", "run until this function has returned", "fin"),
  RUN("run [ARG...] [< FILE]", "start, and continue", "r"),
  ENTER("enter", "force the way into a loop"),
  LEAVE("leave", "force the way out of it"),
  FLIP("flip", "force the way down the other branch"),
  CHANGE("change TARGET = VALUE", "correct the state, as in: change n4.prev = n3", "set"),
  SPEC("spec", "say that the state, as it now is, is right at this point"),
  FORGET("forget [NUMBER]", "take back that spec, or all specs and forced branches"),
  REPAIR("repair [SECONDS]", "find the closest program that meets every spec, and go on in it"),
  REJECT("reject [SECONDS]", "take the last repair back, and find the next closest"),
  REWRITE("rewrite FILE", "write the repaired source"),
  DRAW("draw [FILE.svg]", "draw the heap again, or into a file", "heap", "show"),
  PRINT("print TARGET", "show one value", "p"),
  LIST("list", "show the lines around this one", "l"),
  HELP("help", "show this list", "h", "?"),
  QUIT("quit", "end the program and the shell", "q", "exit");

  private final String usage;
  private final String meaning;
  private final String aliases;

  Verb(String usage, String meaning, String... aliases) {
    this.usage = usage;
    this.meaning = meaning;
    this.aliases = String.join(" ", aliases);
  }

  /** By its name, an alias, or the start of its name. */
  static Verb of(String word) {
    String typed = word.toLowerCase(Locale.ROOT);
    List<Verb> fitting = Stream.of(values()).filter(verb -> verb.word().startsWith(typed)).toList();
    return Stream.of(values())
        .filter(
            verb -> verb.word().equals(typed) || List.of(verb.aliases.split(" ")).contains(typed))
        .findFirst()
        .or(() -> fitting.stream().filter(any -> fitting.size() == 1).findFirst())
        .orElseThrow(
            () -> new DebugException("there is no command " + word + ". 'help' lists them"));
  }

  static String help() {
    return Stream.of(values())
        .map(verb -> "  %-24s %s".formatted(verb.usage, verb.meaning))
        .collect(joining("\n"));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  DebugException misuse() {
    return new DebugException("usage: " + usage + "\n" + meaning);
  }
}
