package dev.ddmin.request;

import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.oracle.workspace.FreshWorkspaces;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.process.Runner;
import dev.ddmin.store.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a candidate is tested. It means the same in every command.
 *
 * @param test a script or shell code that exits 0 while the bug is there, unless there is a program
 * @param memoryLimit in bytes, or zero for none
 * @param takesWords whether candidates are arguments, so that commands run where the user stands
 */
public record OracleSpec(
    @Nullable String test,
    List<String> program,
    FailureSpec failure,
    @Nullable String valid,
    @Nullable String setup,
    @Nullable Duration timeout,
    long memoryLimit,
    List<Path> helpers,
    @Nullable Path cwd,
    boolean flaky,
    boolean unconfined,
    boolean takesWords) {
  /** The same oracle, once its failure is known to come and go. */
  public OracleSpec asFlaky() {
    return new OracleSpec(
        test,
        program,
        failure,
        valid,
        setup,
        timeout,
        memoryLimit,
        helpers,
        cwd,
        true,
        unconfined,
        takesWords);
  }

  /** The same oracle with other words after the dashes. */
  public OracleSpec running(List<String> words) {
    return with(words, failure, timeout);
  }

  /** The same commands and failure, with this time limit. */
  public OracleSpec within(Duration limit) {
    return with(program, failure, limit);
  }

  /** The same commands, whose failure is to run past this limit. */
  public OracleSpec hanging(Duration limit) {
    return with(program, FailureSpec.HANGS, limit);
  }

  private OracleSpec with(List<String> words, FailureSpec sought, @Nullable Duration limit) {
    return new OracleSpec(
        test,
        words,
        sought,
        valid,
        setup,
        limit,
        memoryLimit,
        helpers,
        cwd,
        flaky,
        unconfined,
        takesWords);
  }

  /** The paths of the programs and scripts that the oracle starts, as the user wrote them. */
  public List<String> programs() {
    return Stream.of(
            Stream.ofNullable(test).filter(word -> new File(word).isFile()),
            program.stream().limit(1).filter(word -> word.contains("/")),
            Stream.of(test, valid, setup, failure.reference().map(Object::toString).orElse(null))
                .flatMap(Stream::ofNullable)
                .flatMap(code -> Invocation.leadingPath(code).stream()))
        .flatMap(words -> words)
        .toList();
  }

  /** The oracle's commands as shell code. */
  public Stream<String> commands() {
    return Stream.of(test, valid, setup, String.join(" ", program)).flatMap(Stream::ofNullable);
  }

  public boolean isScript() {
    return test != null;
  }

  public boolean learnsFailure() {
    return !isScript() && failure.isLearned();
  }

  public boolean sharesDirectory() {
    return cwd != null || takesWords;
  }

  public boolean hasSetup() {
    return setup != null;
  }

  public boolean hasCwd() {
    return cwd != null;
  }

  boolean limitsMemory() {
    return memoryLimit > 0;
  }

  /** The programs that workers get. One such as /usr/bin/gcc is each worker's own. */
  public List<Path> programsToSend() {
    Path here = Path.of("").toAbsolutePath();
    return programs().stream()
        .filter(word -> word.equals(test) || here.resolve(word).startsWith(here))
        .map(word -> here.resolve(word))
        .filter(Files::isRegularFile)
        .toList();
  }

  public boolean comparesUnchecked() {
    return failure.differsFrom() != null && valid == null;
  }

  public void validate() {
    if (isScript() == !program.isEmpty()) {
      throw Problem.usage(
          """
          give one oracle, in either form:
            ddmin bug.c -- gcc -O2 -c bug.c      a program that fails
            ddmin --oracle ./test.sh bug.c       a script that exits 0 while the bug is there\
          """);
    }
    if (isScript() && failure.anyGiven()) {
      throw Problem.usage(
          """
          with --oracle, the exit status alone decides. --match, --no-match, --exit-code, --signal,
          --hangs, --out-of-memory, --differs-from, --slower-than, --exact and --any-failure
          belong to the other form:
            ddmin --match 'internal error' bug.c -- gcc -c bug.c\
          """);
    }
    failure.validate();
    if (failure.hangs() && (timeout == null || timeout.isZero())) {
      throw Problem.usage("--hangs needs to know how long is too long: add --timeout 5s, say");
    }
    if (failure.outOfMemory() && !limitsMemory()) {
      throw Problem.usage(
          "--out-of-memory needs to know how much is too much: add --memory-limit 500M, say");
    }
    if (memoryLimit > 0 && !Runner.measuresMemory()) {
      throw Problem.usage("--memory-limit needs Linux's /proc; use ulimit in the oracle instead");
    }
  }

  /** The oracle's own files: its scripts and its helpers. */
  public List<Path> files() {
    return Stream.concat(scripts().stream(), helpers.stream().filter(Files::isRegularFile))
        .toList();
  }

  /** The files that are run: scripts, the program, and what follows it as in {@code sh test.sh}. */
  public List<Path> scripts() {
    Stream<String> snippets = Stream.of(test, valid, setup).flatMap(Stream::ofNullable);
    Stream<Path> leading =
        Stream.concat(snippets.map(Invocation::snippet), failure.reference().stream())
            .flatMap(invocation -> invocation.file().stream());
    Stream<Path> named =
        Stream.concat(Stream.ofNullable(test), program.stream().limit(2))
            .filter(word -> new File(word).isFile())
            .map(Path::of);
    return Stream.concat(leading, named).toList();
  }

  /**
   * The steps of a run.
   *
   * @param remote whether they are for other machines, which may have what this one lacks
   */
  public Protocol protocol(Input input, Criterion criterion, boolean remote) throws IOException {
    if (cwd != null && !remote && !Files.isDirectory(cwd)) {
      throw new Problem(Reason.BAD_ORACLE, "--cwd " + cwd + " is not a directory");
    }
    return new Protocol(
        Optional.ofNullable(valid).map(Invocation::snippet),
        Optional.ofNullable(setup).map(Invocation::snippet),
        test != null ? script(test, input) : program(input, remote),
        criterion,
        Optional.ofNullable(cwd == null && takesWords ? Path.of("") : cwd)
            .map(Path::toAbsolutePath));
  }

  /** The criterion that the options describe, or else the learning one. */
  public Criterion criterion(Criterion learning) {
    return isScript() ? Criterion.script() : failure.criterion(learning);
  }

  /** The flag says whether a hang counts, even if it is not the failure. */
  public Limits limits(boolean seeksHangs) {
    return new Limits(Optional.ofNullable(timeout), seeksHangs || failure.hangs(), memoryLimit);
  }

  /** A fresh directory for each run, with these contents and the helpers. */
  public <C> WorkspaceProvider<C> workspaces(Input input, Contents<C> contents) throws IOException {
    return new FreshWorkspaces<>(contents, helperPlaces(input), sharesDirectory());
  }

  /** A helper keeps its place as seen from the user, and as seen from the input. */
  public Map<Path, Path> helperPlaces(Input input) throws IOException {
    Path here = Path.of("").toAbsolutePath();
    Path beside = input.path().map(p -> here.resolve(p).resolve("..").normalize()).orElse(here);
    Map<Path, Path> sources = new LinkedHashMap<>();
    for (Path helper : helpers) {
      if (!Files.isReadable(helper)) {
        throw new Problem(Reason.BAD_ORACLE, "--with " + helper + " is missing or unreadable");
      }
      Path full = here.resolve(helper).normalize();
      List<Path> places =
          Stream.of(here, beside).filter(full::startsWith).map(p -> p.relativize(full)).toList();
      for (Path place : places.isEmpty() ? List.of(Path.of(full.toFile().getName())) : places) {
        sources.put(place, helper.toRealPath());
      }
    }
    return sources;
  }

  /** Everything here that an outcome depends on. */
  public Settings settings() {
    return failure
        .settings()
        .text("oracle", test)
        .list("program", program)
        .text("valid", valid)
        .text("setup", setup)
        .number("timeout", timeout == null ? null : timeout.toNanos())
        .number("memory-limit", limitsMemory() ? memoryLimit : null)
        .list("with", helpers.stream().map(Path::toString).toList())
        .text("cwd", cwd == null ? null : cwd.toString())
        .flag("flaky", flaky);
  }

  private Invocation script(String text, Input input) throws IOException {
    File file = new File(text);
    if (file.isFile() && !input.isNamedBy(text)) {
      if (!file.canRead() && !file.canExecute()) {
        throw new Problem(Reason.BAD_ORACLE, "cannot read the oracle " + text + "; try chmod +r");
      }
      return Invocation.script(file.toPath());
    }
    if (text.isBlank()
        || (text.matches("[\\w.+-]*/[\\w./+-]*|[\\w-]+\\.sh") && mustExist(text, input))) {
      throw new Problem(
          Reason.BAD_ORACLE, "the oracle '" + text + "' is not a file; check the path of --oracle");
    }
    return Invocation.snippet(text);
  }

  static boolean canStart(String name) {
    List<File> places =
        name.contains("/")
            ? List.of(new File(name))
            : Stream.of(System.getenv().getOrDefault("PATH", "/usr/bin:/bin").split(":"))
                .map(directory -> new File(directory, name))
                .toList();
    return places.stream().anyMatch(file -> file.isFile() && file.canExecute());
  }

  private Invocation program(Input input, boolean remote) {
    String name = program.get(0);
    boolean isWorkers = remote && !name.matches("[^/].*/.*") && !new File(name).isFile();
    if (mustExist(name, input) && !isWorkers && !canStart(name)) {
      String fix =
          !new File(name).isFile()
              ? name.contains(" ")
                  ? "there is no such program; leave out the quotes, or write sh -c '...'"
                  : "there is no such program; check its spelling and PATH"
              : name.contains("/") ? "it has no run bit; try chmod +x" : "write ./" + name;
      throw new Problem(Reason.BAD_ORACLE, "cannot start " + name + ": " + fix);
    }
    return takesWords
        ? Invocation.withWords(program)
        : Invocation.program(program, input::isNamedBy);
  }

  /**
   * Whether a program has to be there already: it is not the candidate, nor built, nor elsewhere.
   */
  private boolean mustExist(String name, Input input) {
    return setup == null && cwd == null && !name.equals("{}") && !input.holds(name);
  }
}
