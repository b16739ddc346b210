package dev.ddmin.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A command of the user's, and how a candidate gets into its words. */
public final class Invocation {
  private static final Pattern LEADING_PATH =
      Pattern.compile("\\s*(\\.\\.?/[^\\s;|&<>()$`'\"\\\\]+)(?=[\\s;|&<>]|$)");
  // The part before the value in --file=VALUE, if=VALUE, -fVALUE for {} alone, and @VALUE.
  private static final Pattern OPTION = Pattern.compile("[\\w.-]+=|@|-\\w(?=\\{\\}$)|-[IL]");
  private static final int SOURCE_LIMIT = 1 << 16;

  private final String text;
  private final Optional<Path> file;
  private final BiFunction<Site, Machine, List<String>> words;

  private Invocation(
      String text, Optional<Path> file, BiFunction<Site, Machine, List<String>> words) {
    this.text = text;
    this.file = file;
    this.words = words;
  }

  /** A file that gets the candidate as its argument. It needs no run bit and no shebang. */
  public static Invocation script(Path script) throws IOException {
    Path file = script.toAbsolutePath();
    String head = head(file);
    List<String> interpreter = new ArrayList<>();
    if (!Files.isExecutable(file)) {
      String line = head.startsWith("#!") ? head.substring(2).split("\n", -1)[0].strip() : "";
      interpreter.addAll(List.of((line.isEmpty() ? "/bin/sh" : line).split("[ \t]+", 2)));
    }
    return new Invocation(
        script.toString(),
        Optional.of(file),
        (site, machine) ->
            Stream.of(
                    interpreter,
                    List.of(site.copyOf(file.toString()).orElse(file.toString())),
                    site.arguments())
                .flatMap(List::stream)
                .toList());
  }

  /** Shell code that gets the candidate as {@code $1}. */
  public static Invocation snippet(String code) {
    Matcher leading = LEADING_PATH.matcher(code);
    if (!leading.lookingAt()) {
      return new Invocation(code, Optional.empty(), (site, machine) -> shell(code, site));
    }
    String path = leading.group(1);
    String rest = code.substring(leading.end());
    return new Invocation(
        code,
        existing(path),
        (site, machine) ->
            shell(Shell.quote(machine.locate(locate(path, site, machine))) + rest, site));
  }

  /** A program and its arguments, in which {@code {}} and the input's name mean the candidate. */
  public static Invocation program(List<String> words, Predicate<String> namesInput) {
    Predicate<String> meansCandidate = word -> word.equals("{}") || namesInput.test(word);
    String program = words.get(0);
    boolean isPath = program.contains("/");
    boolean isCandidate = program.equals("{}") || (isPath && namesInput.test(program));
    List<BiFunction<Site, Machine, List<String>>> parts = new ArrayList<>();
    parts.add(
        (site, machine) ->
            isCandidate
                ? site.arguments()
                : List.of(isPath ? locate(program, site, machine) : program));
    for (String word : words.subList(1, words.size())) {
      Matcher option = OPTION.matcher(word);
      String prefix = !meansCandidate.test(word) && option.lookingAt() ? option.group() : "";
      boolean replaced = meansCandidate.test(word.substring(prefix.length()));
      parts.add(
          (site, machine) ->
              replaced
                  ? site.arguments().stream().map(prefix::concat).toList()
                  : List.of(relocate(word, prefix, site)));
    }
    return new Invocation(
        Shell.quote(words),
        isPath && !isCandidate ? existing(program) : Optional.empty(),
        (site, machine) ->
            parts.stream().flatMap(part -> part.apply(site, machine).stream()).toList());
  }

  /** A program that gets the candidate's words in place of a lone {@code {}}, or at its end. */
  public static Invocation withWords(List<String> words) {
    Invocation program = program(words.subList(0, 1), word -> false);
    List<String> rest = new ArrayList<>(words.subList(1, words.size()));
    if (!words.contains("{}")) {
      rest.add("{}");
    }
    return new Invocation(
        Shell.quote(words),
        program.file,
        (site, machine) ->
            Stream.concat(
                    program.words(site, machine).stream(),
                    rest.stream()
                        .flatMap(
                            word ->
                                word.equals("{}") ? site.arguments().stream() : Stream.of(word)))
                .toList());
  }

  /** The {@code ./script} that shell code starts with. */
  public static Optional<String> leadingPath(String code) {
    return Optional.of(LEADING_PATH.matcher(code)).filter(Matcher::lookingAt).map(m -> m.group(1));
  }

  /** This shell code, with some of ddmin's own before it. */
  public Invocation after(String code) {
    return new Invocation(
        text,
        file,
        (site, machine) -> {
          List<String> all = new ArrayList<>(words(site, machine));
          all.set(2, code + all.get(2));
          return all;
        });
  }

  /** The user's file that this runs, if it names one by its path. */
  public Optional<Path> file() {
    return file;
  }

  /** The command, and its file if that is a script: where to look for mistakes. */
  public String source() throws IOException {
    String script = file.isPresent() ? head(file.get()) : "";
    return script.contains("\0") ? text : text + "\n" + script;
  }

  List<String> words(Site site, Machine machine) {
    return words.apply(site, machine);
  }

  /** As the user wrote it. */
  @Override
  public String toString() {
    return text;
  }

  private static List<String> shell(String code, Site site) {
    return Stream.concat(Stream.of("/bin/sh", "-c", code, "sh"), site.arguments().stream())
        .toList();
  }

  /** A path starts where the user stands, unless the run has such a file, say from its setup. */
  private static String locate(String path, Site site, Machine machine) {
    Path inRun = site.workingDirectory().resolve(path).normalize();
    Optional<Path> users = existing(path);
    boolean runHasIt = inRun.startsWith(site.directory()) && machine.exists(inRun);
    boolean runsOwn = runHasIt && !(site.prefersUsersFiles() && users.isPresent());
    return site.copyOf(path)
        .filter(copy -> !machine.isDirectory(Path.of(copy)))
        .orElse(runsOwn ? inRun.toString() : users.map(Path::toString).orElse(path));
  }

  private static String relocate(String word, String prefix, Site site) {
    return site.copyOf(word)
        .or(() -> site.copyOf(word.substring(prefix.length())).map(prefix::concat))
        .orElse(word);
  }

  private static Optional<Path> existing(String path) {
    return Optional.of(Path.of(path.replaceFirst("^\\./+", "")).toAbsolutePath())
        .filter(Files::isRegularFile);
  }

  private static String head(Path file) throws IOException {
    if (!Files.isReadable(file) && Files.isExecutable(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(SOURCE_LIMIT), UTF_8);
    }
  }
}
