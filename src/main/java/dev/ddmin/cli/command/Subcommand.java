package dev.ddmin.cli.command;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that search, with what the help says of each beyond its own class. */
public enum Subcommand {
  REDUCE(
      "shrink a file or a directory; the default",
      "ddmin bug.c -- gcc -O2 -c bug.c",
      "ddmin --oracle ./test.sh bug.c"),
  ISOLATE(
      "find the smallest difference between passing and failing",
      "ddmin isolate --passing old.c new.c -- gcc -c new.c",
      "ddmin isolate --good v1.0 --bad HEAD -- make test"),
  ARGS(
      "find the arguments that cause, or prevent, a failure",
      "ddmin args flags.txt -- gcc {} -c bug.c"),
  BISECT(
      "find the commit that brought a failure, even a flaky one",
      "ddmin bisect --good v1.0 --bad HEAD -- make test",
      "ddmin bisect --good v1.0 --bad HEAD --tests junit.xml --revert -- pytest"),
  TRIAGE(
      "sort a heap of crashes into its bugs, and reduce each",
      "ddmin triage crashes -- ./parser {}",
      "ddmin triage --report bugs.md afl-out -- ./parser @@"),
  LOCATE(
      "find the lines of a program that are behind its failure",
      "ddmin locate --source src bug.json -- ./parser {}",
      "ddmin locate --report bug.html bug.txt -- python3 tool.py {}");

  public final String summary;
  private final String examples;

  Subcommand(String summary, String... examples) {
    this.summary = summary;
    this.examples = String.join("\n", examples);
  }

  public static Optional<Subcommand> named(String word) {
    return Stream.of(values()).filter(subcommand -> subcommand.toString().equals(word)).findFirst();
  }

  public SearchCommand newCommand() {
    return switch (this) {
      case REDUCE -> new ReduceCommand();
      case ISOLATE -> new IsolateCommand();
      case ARGS -> new ArgsCommand();
      case BISECT -> new BisectCommand();
      case TRIAGE -> new TriageCommand();
      case LOCATE -> new LocateCommand();
    };
  }

  public List<String> examples() {
    return examples.lines().toList();
  }

  /** What INPUT is, if there is one. */
  public Optional<String> input() {
    return switch (this) {
      case REDUCE -> Optional.of("The failing files or directory, or - for standard input.");
      case ISOLATE -> Optional.of("The failing file or directory, or - for standard input.");
      case ARGS -> Optional.of("The file of arguments, or - for standard input.");
      case BISECT -> Optional.empty();
      case TRIAGE -> Optional.of("Crashes, directories of them, or a fuzzer's output.");
      case LOCATE -> Optional.of("The failing file, or - for standard input.");
    };
  }

  /** Whether a flag that it inherits means something to it. */
  public boolean uses(String flag) {
    return switch (flag) {
      case "--name" -> this == REDUCE || this == ISOLATE || this == TRIAGE || this == LOCATE;
      case "--worker", "--slurm" -> this != BISECT && this != LOCATE;
      default -> true;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
