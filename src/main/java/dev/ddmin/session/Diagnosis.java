package dev.ddmin.session;

import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Text;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Shell;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains an oracle that does not behave as a search needs, and guesses at the fix. */
public record Diagnosis(OracleSpec options, Protocol protocol, Input input, boolean remote) {
  private static final Pattern PATH = Pattern.compile("[\\p{L}\\d_./+-]+");
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)no such file|not found|(?:cannot|can.t|could not) (?:open|find)|no module named");
  private static final int OUTPUT_LINES = 12;
  private static final int LINE_LENGTH = 300;
  private static final int SEARCHED_CHARS = 1 << 16;
  private static final int HELPERS_NAMED = 5;

  String notReproduced(Trial trial) throws IOException {
    String what =
        options.takesWords()
            ? "it fails neither with the arguments nor without"
            : "the original does not fail";
    List<String> lines = new ArrayList<>();
    lines.add(
        what
            + ", in "
            + (options.flaky() ? "thirty" : "three")
            + " tries. The last one"
            + (options.takesWords() ? " with them:" : ":"));
    lines.add(describeSides(trial));
    lines.add(expectation(trial));
    List<String> fixes = fixes(trial);
    lines.addAll(fixes);
    if (fixes.isEmpty() && !options.flaky()) {
      lines.add("If the failure shows only now and then, add --flaky.");
    }
    return String.join("\n", lines);
  }

  /** For a heap in which nothing fails, with the run of one of its crashes. */
  public String noneReproduced(Trial trial) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("none of the crashes fails. The run of " + input.label() + ":");
    lines.add(describe(trial));
    lines.add(expectation(trial));
    lines.addAll(fixes(trial));
    lines.add(
        "Is this the build that was fuzzed, with its sanitizers? A crash is on standard input, and"
            + " takes the place of {}.");
    return String.join("\n", lines);
  }

  /** The run's last command; in a comparison, both sides. */
  String describeSides(Trial last) {
    return protocol
        .testBefore(last)
        .map(test -> describeSide(test) + "\nAnd the reference:\n" + describeSide(last))
        .orElseGet(() -> describe(last));
  }

  private String describeSide(Trial side) {
    return describe(side)
        + (options.failure().slowerThan() == null
            ? ""
            : "\n  processor: " + Text.duration(side.execution().processorTime()));
  }

  static String describe(Trial trial) {
    List<String> lines = new ArrayList<>();
    lines.add("  command:   " + Shell.quote(trial.command().words()));
    lines.add("  directory: " + trial.command().directory());
    lines.add("  status:    " + trial.execution().exit());
    List<String> output = trial.execution().text().lines().toList();
    lines.add("  output:" + (output.isEmpty() ? "    none" : ""));
    for (String line : output.subList(Math.max(0, output.size() - OUTPUT_LINES), output.size())) {
      lines.add("    " + Text.clip(line, LINE_LENGTH));
    }
    return String.join("\n", lines);
  }

  /** A failure that is about to be learned may be no more than a file that the run lacks. */
  Optional<String> missingFile(Trial trial) {
    if (!options.learnsFailure()) {
      return Optional.empty();
    }
    String complaints =
        complaints(trial).lines().filter(MISSING.asPredicate()).collect(joining("\n"));
    return withHelpers(remote ? complaints + "\n" + readArguments() : complaints)
        .map(
            fix ->
                "the original fails, but it seems only for want of a file:\n"
                    + describe(trial)
                    + "\n"
                    + fix
                    + "\nIf this is the very failure to keep, name it with --match.");
  }

  /** The program's arguments but its output. A program may well make up for one that is missing. */
  private String readArguments() {
    List<String> words = options.program();
    return IntStream.range(1, words.size())
        .filter(
            i -> !words.get(i - 1).matches("-o|-MF|--?out.*") && new File(words.get(i)).isFile())
        .mapToObj(words::get)
        .collect(joining("\n"));
  }

  public String emptyFails() throws IOException {
    if (options.failure().outOfMemory()) {
      return "the empty input reaches the limit too. " + raiseMemoryLimit();
    }
    String path = input.path().map(p -> p.toAbsolutePath().normalize().toString()).orElse("\0");
    String candidate = options.isScript() ? "\"$1\"" : "{}";
    String cause =
        protocol.test().source().contains(path)
            ? "It reads the original by its absolute path, " + path + "."
            : "Does it read the original by an absolute path, or fail for another reason?";
    return "the empty input fails too, so the oracle seems to ignore the candidate.\n"
        + cause
        + "\nHave it read "
        + candidate
        + (options.sharesDirectory()
            ? ""
            : ", or "
                + (input instanceof FileInput ? input.name() : "the files")
                + " in its working directory")
        + "."
        + (options.failure().compares()
            ? "\n"
                + "If the sides differ on any input, as by a banner or the time to start, even"
                + " that out."
            : "");
  }

  private String raiseMemoryLimit() {
    return "Raise --memory-limit, which is "
        + Text.count(options.memoryLimit(), "byte")
        + ". A size with no unit is bytes: write 512M, say.";
  }

  private String expectation(Trial trial) {
    Invocation last = trial.invocation();
    if (protocol.valid().filter(last::equals).isPresent()) {
      return "That is --valid, which must exit 0 on the original.";
    }
    if (protocol.setup().filter(last::equals).isPresent()) {
      return "That is --setup, which must exit 0 on the original.";
    }
    if (trial.execution().exit().equals(Exit.status(127))) {
      return "Status 127 means that the shell did not find a command. Install it, or give its"
          + " path.";
    }
    if (!options.isScript()
        && input instanceof Revisions
        && trial.execution().exit().equals(Criterion.SKIP)) {
      return "Status 125 means that a revision cannot be tested, as for git bisect run. If it is"
          + " the failure, add --exit-code 125.";
    }
    if (options.isScript()) {
      return "An --oracle must exit 0 when the bug is there. A command that fails on the bug, like"
          + " one for\n'git bisect run', goes after --: end the command with -- ./test.sh {}, and"
          + " drop --oracle.";
    }
    if (options.learnsFailure() && trial.execution().exit().equals(Exit.SUCCESS)) {
      return "It exits 0. If the bug shows in its output, add --match REGEX or --differs-from.\n"
          + "A script that exits 0 when the bug is there goes after --oracle.";
    }
    String expected = options.failure().expectation();
    return "Expected: " + (expected.isEmpty() ? "a program that starts and then fails" : expected);
  }

  private List<String> fixes(Trial trial) throws IOException {
    String source = trial.invocation().source();
    List<String> fixes = new ArrayList<>();
    if (input instanceof FileInput file && file.bytes().isEmpty()) {
      fixes.add("The input is empty. Is it the right file?");
    }
    if (source.contains("\r\n")) {
      fixes.add("The script has CRLF line ends, which sh cannot read. Convert it with dos2unix.");
    }
    if (source.contains("\n\ufeff")) {
      fixes.add(
          "The script starts with a byte order mark (BOM), which hides its first line. Save it as"
              + " UTF-8 without one.");
    }
    Exit exit = trial.execution().exit();
    if (exit.hitLimit()) {
      fixes.add(
          exit.equals(Exit.TIMED_OUT)
              ? "Raise --timeout; or if the hang is the bug, give the program after -- with"
                  + " --hangs."
              : raiseMemoryLimit()
                  + " If the memory is the bug, give the program after -- with --out-of-memory.");
    } else if (options.failure().outOfMemory()) {
      fixes.add(
          "Lower --memory-limit. It counts memory that is in use, so a request that the system"
              + " refuses never reaches it: for that, drop --out-of-memory.");
    }
    if (trial.command().words().stream().anyMatch(word -> word.contains("{}"))) {
      fixes.add(
          "Only a {} of its own, or after an option's =, is the candidate; a snippet uses \"$1\".");
    }
    withHelpers(source + "\n" + complaints(trial)).ifPresent(fixes::add);
    return fixes;
  }

  /** The start of a run's standard error, with the paths in its directory made relative. */
  private static String complaints(Trial trial) {
    return Text.clip(trial.execution().err().text(), SEARCHED_CHARS)
        .replace(trial.command().directory() + "/", "");
  }

  private Optional<String> withHelpers(String text) {
    List<String> helpers = options.sharesDirectory() ? List.of() : helpers(text);
    return helpers.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "That run had a fresh directory, and may have lacked a file from beside you. Try:"
                + " --with "
                + String.join(" --with ", helpers));
  }

  /** The files beside the user or the input that the text names, and that runs lack. */
  private List<String> helpers(String text) {
    List<Path> given = options.helpers().stream().map(Path::normalize).toList();
    List<File> running =
        protocol.invocations().stream()
            .flatMap(invocation -> invocation.file().stream())
            .map(path -> path.normalize().toFile())
            .toList();
    String beside = input.path().map(path -> path.resolveSibling("").toString()).orElse("");
    return PATH.matcher(text)
        .results()
        .map(MatchResult::group)
        .map(word -> word.replaceFirst("^(-[IL])?(\\./)?", "").replaceFirst("\\.+$", ""))
        .filter(word -> word.matches("[^./].*"))
        .flatMap(word -> Stream.of(word, word + ".py"))
        .flatMap(word -> Stream.of(word, beside.isEmpty() ? word : beside + "/" + word))
        .distinct()
        .map(File::new)
        .filter(file -> file.exists() && !input.holds(file.getPath()))
        .filter(
            file ->
                given.stream().noneMatch(file.toPath()::startsWith)
                    && !running.contains(file.getAbsoluteFile()))
        .limit(HELPERS_NAMED)
        .map(file -> Shell.quote(file.getPath()))
        .toList();
  }
}
