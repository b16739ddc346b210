package dev.ddmin.coverage;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.Instrument;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Takes the coverage of runs, with whichever tools the program turns out to have. */
public final class Collector {
  private static final int NAMED = 3;
  private static final Set<String> PYTHON = Set.of("py");
  private static final Set<String> JAVASCRIPT = Set.of("js", "mjs", "cjs");

  /**
   * A run of the test.
   *
   * @param test what that would have done without coverage
   */
  public record Covered(Execution test, Coverage coverage, Remarks remarks) {}

  /** What there is to say about a run's coverage. */
  public static final class Remarks {
    private final List<Tool> fruitful;
    private final Recording run;

    private Remarks(List<Tool> fruitful, Recording run) {
      this.fruitful = fruitful;
      this.run = run;
    }
  }

  private final Sources sources;
  private final List<Path> origins;
  private final boolean isUsers;
  private volatile List<Tool> tools;

  /**
   * Starts with all the tools that fit the sources.
   *
   * @param origins the user's directories that a run's stands for
   * @param snippet prints LCOV, in place of all tools
   */
  public Collector(Sources sources, List<Path> origins, Optional<String> snippet) {
    this.sources = sources;
    this.origins = origins;
    isUsers = snippet.isPresent();
    Preload preload = new Preload();
    tools =
        snippet.isPresent()
            ? List.of(new Lcov(snippet.get()))
            : Stream.of(new Gcov(preload), new Llvm(preload), new Jacoco(), new V8(), new Python())
                .filter(tool -> sources.hasAny(tool.extensions()))
                .toList();
  }

  /** The variables for any command of a run, which keep a build from writing to the user's tree. */
  public Map<String, String> discarding(Site site) {
    Map<String, String> variables = new TreeMap<>();
    if (!isUsers && sources.hasAny(Preload.EXTENSIONS)) {
      variables.putAll(Gcov.writingTo(site.temp().resolve(".discarded")));
      variables.putAll(Llvm.writingTo(site.temp().resolve(".discarded")));
    }
    return variables;
  }

  /** Runs the test with coverage. */
  public Covered cover(Site site, Instrument.Steps steps) throws IOException, InterruptedException {
    Recording run = new Recording(sources, origins, site, steps);
    List<Tool> used = tools;
    for (Tool tool : used) {
      tool.prepare(run);
    }
    Execution test = steps.test(run.variables);
    if (used.stream().anyMatch(Jacoco.class::isInstance)) {
      test = Jacoco.withoutNotice(test);
    }
    Coverage.Builder coverage = new Coverage.Builder();
    List<Tool> fruitful = new ArrayList<>();
    for (Tool tool : used) {
      int before = coverage.size();
      tool.read(run, test, coverage);
      if (coverage.size() > before) {
        fruitful.add(tool);
      }
    }
    List<Line> stack = fruitful.isEmpty() ? List.of() : StackTrace.of(test, run, coverage.files());
    return new Covered(test, coverage.build(stack), new Remarks(fruitful, run));
  }

  /** Whether a run can have other text in a source's place. */
  public boolean canSubstitute(Path source) {
    String extension = FilenameUtils.getExtension(source.toFile().getName());
    return !isUsers && (PYTHON.contains(extension) || JAVASCRIPT.contains(extension));
  }

  /** Runs the test with this text for a source. The user's file stays as it is. */
  public Execution substitute(Path source, Bytes text, Site site, Instrument.Steps steps)
      throws IOException, InterruptedException {
    Recording run = new Recording(sources, origins, site, steps);
    Path copy = run.directory.resolve("copy");
    Files.copy(text.stream(), copy);
    if (source.toString().endsWith(".py")) {
      Python.substitute(run, source, copy);
    } else {
      V8.substitute(run, source, copy);
    }
    return steps.test(run.variables);
  }

  /**
   * Goes on with only the tools that have covered this failing run, and names them. It throws if
   * there are none, or if what they say cannot be of these sources.
   */
  public List<String> settle(Covered failing, Consumer<String> warnings) {
    Recording run = failing.remarks.run;
    if (failing.coverage.isEmpty()) {
      throw new Problem(Problem.Reason.NO_COVERAGE, explainLack(failing.test, run));
    }
    tools = failing.remarks.fruitful;
    boolean onlyCode = tools.stream().allMatch(Tool::countsOnlyCode);
    Staleness.check(failing.coverage, onlyCode, run, warnings);
    return tools.stream().map(Tool::name).toList();
  }

  private String explainLack(Execution test, Recording run) {
    List<String> lines = new ArrayList<>();
    String where = sources.roots().stream().map(Path::toString).collect(joining(", "));
    lines.add("the failing run left no coverage of any file in " + where + ".");
    run.troubles.stream().limit(NAMED).forEach(trouble -> lines.add(trouble + "."));
    if (!run.foreign.isEmpty()) {
      lines.add(
          "It did cover "
              + run.foreign.stream().limit(NAMED).map(Path::toString).collect(joining(", "))
              + ". If that is the program, name its directory with --source.");
    }
    if (test.exit().hitLimit()) {
      lines.add("It was killed, and then only Python leaves any. Have it abort by itself.");
    }
    // Files without an extension say little of the language.
    List<Tool> likely =
        tools.stream()
            .filter(tool -> isUsers || sources.hasAny(withoutEmpty(tool.extensions())))
            .toList();
    likely.forEach(tool -> lines.add(tool.advice()));
    if (likely.isEmpty()) {
      lines.add(
          "There is no C, C++, Rust, JVM, JavaScript or Python source there; check --source.");
    }
    if (!isUsers) {
      lines.add("For any other tool, give --coverage shell code that prints LCOV.");
    }
    return String.join("\n", lines);
  }

  private static Set<String> withoutEmpty(Set<String> extensions) {
    return extensions.stream().filter(extension -> !extension.isEmpty()).collect(toSet());
  }
}
