package dev.ddmin.workflow.reduce;

import dev.ddmin.input.Arguments;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.process.ByteText;
import dev.ddmin.process.Shell;
import dev.ddmin.request.FileInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command of GCC's or Clang's as a build runs it, less its launcher and all that names an output.
 *
 * @param options each with its value, in their order
 * @param source the word that names the input
 */
record CompileCommand(String compiler, List<List<String>> options, String source) {
  private static final int DEEPEST_RESPONSE_FILE = 16;
  private static final Pattern LAUNCHER =
      Pattern.compile("(.*/)?(s?ccache|distcc|icecc|buildcache)");
  private static final Pattern TAKES_NEXT =
      Pattern.compile(
          "-([oxIDULlBFTuzAGe]|M[FTQJ]|i(nclude(-pch)?|macros|system|quote|dirafter|sysroot|prefix"
              + "|withprefix(before)?|multilib|vfsoverlay|framework)|X[\\w-]+|mllvm|target|arch"
              + "|aux-info|dump(dir|base|base-ext)|-?serialize-diagnostics|-?specs|resource-dir"
              + "|-(param|sysroot|output|config))");
  // This and the next match an option with its value, joined by spaces.
  private static final Pattern WRITES =
      Pattern.compile(
          "(?s)-(o.*|-output.*|M{1,2}D?|M[PG]|M[FTQJ].*|Wp,-M.*|Wa,(.*,)?-a[a-z]*=.*"
              + "|-?save-(temps|stats).*|dump(dir|base).*|aux-info.*|-?serialize-diagnostics.*"
              + "|f(dump-|opt-info|time-trace|deps-|profile-note|optimization-record-file"
              + "|crash-diagnostics-dir|module-output).*=.*|fdiagnostics-color.*"
              + "|fcolor-diagnostics|(Xclang -)?include-pch.*)");
  // A word that may end in a relative path. Without a dot or a slash it is likelier a keyword.
  private static final Pattern RELATIVE_PATH =
      Pattern.compile("(?s)(-B|-[\\w-]+=|(?!-))((?!/).*[./].*)");
  private static final Pattern PREPROCESSES =
      Pattern.compile(
          "(?s)-([IDUF].*|(Xclang"
              + " -)?i(nclude|macros|system|quote|dirafter|sysroot|prefix|withprefix"
              + "|vfsoverlay|framework).*|Wp,.*|Xpreprocessor.*|-sysroot.*|nostdinc.*)");

  /** Reads the words after the dashes, and the response files that they name. */
  static CompileCommand parse(List<String> program, FileInput input) {
    Deque<String> words =
        program.stream()
            .dropWhile(LAUNCHER.asMatchPredicate())
            .flatMap(word -> expanded(word, 0))
            .collect(Collectors.toCollection(ArrayDeque::new));
    String compiler = words.isEmpty() ? program.get(0) : words.remove();
    List<List<String>> options = new ArrayList<>();
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.startsWith("-")) {
        options.add(withValue(word, words));
      } else if (!word.equals("{}") && !input.isNamedBy(word)) {
        throw Problem.usage(
            "--standalone takes a command that compiles "
                + input.label()
                + " alone, but this one also has "
                + Shell.quote(word)
                + ". Copy the compiler's own line from a verbose build, such as make VERBOSE=1.");
      }
    }
    options.removeIf(option -> is(WRITES, option));
    // The later ones must work in any directory.
    options.replaceAll(
        option ->
            is(PREPROCESSES, option)
                ? option
                : option.stream().map(CompileCommand::withAbsolutePath).toList());
    return new CompileCommand(
        compiler.contains("/") ? withAbsolutePath(compiler) : compiler,
        List.copyOf(options),
        input.label());
  }

  /** Those that still mean something once the source is preprocessed. */
  List<List<String>> laterOptions() {
    return options.stream().filter(option -> !is(PREPROCESSES, option)).toList();
  }

  private static String withAbsolutePath(String word) {
    Matcher parts = RELATIVE_PATH.matcher(word);
    return parts.matches() && new File(parts.group(2)).exists()
        ? parts.group(1) + new File(parts.group(2).replaceFirst("^\\./", "")).getAbsolutePath()
        : word;
  }

  /** Without it the compiler would go on to link, and might fail there. */
  static boolean isStage(List<String> option) {
    return option.get(0).matches("-[cS]|-fsyntax-only");
  }

  static boolean makesWarningsErrors(List<String> option) {
    return option.get(0).matches("-Werror.*|-pedantic-errors");
  }

  private static List<String> withValue(String option, Deque<String> rest) {
    List<String> words = new ArrayList<>(List.of(option));
    int values = TAKES_NEXT.matcher(option).matches() ? 1 : 0;
    // As in -Xclang -include -Xclang pch.h.
    if (option.equals("-Xclang")
        && String.valueOf(rest.peek()).matches("-include(-pch)?|-load|-add-plugin")) {
      values = 3;
    }
    for (int i = 0; i < values && !rest.isEmpty(); i++) {
      words.add(rest.remove());
    }
    return List.copyOf(words);
  }

  private static boolean is(Pattern kind, List<String> option) {
    return kind.matcher(String.join(" ", option)).matches();
  }

  private static Stream<String> expanded(String word, int depth) {
    if (!word.startsWith("@")) {
      return Stream.of(word);
    }
    String path = word.substring(1);
    if (depth == DEEPEST_RESPONSE_FILE) {
      throw new Problem(Reason.BAD_ORACLE, "the response file " + path + " leads back to itself");
    }
    try {
      return Arguments.parse(ByteText.decode(Files.readAllBytes(Path.of(path)))).words().stream()
          .flatMap(inner -> expanded(inner, depth + 1));
    } catch (IOException | IllegalArgumentException e) {
      String why = e instanceof IOException unread ? Problem.describe(unread) : e.getMessage();
      throw new Problem(Reason.BAD_ORACLE, "cannot use the response file " + path + ": " + why);
    }
  }
}
