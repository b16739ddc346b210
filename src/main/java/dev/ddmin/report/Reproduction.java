package dev.ddmin.report;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.output.Outputs;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.session.Witness;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Retells a failing run for a bug report, as a stranger would type it, without scratch paths. */
record Reproduction(Protocol protocol, Trial last, OracleSpec options, Outputs outputs) {
  private static final Pattern READS_ARGUMENTS = Pattern.compile("\\$\\{?[0-9@*#]|\\bshift\\b");
  // Anything else gets a shell of its own, so that a cd or an exit does not reach the reader's.
  private static final Pattern PLAIN_COMMAND =
      Pattern.compile("(?!(cd|exit|exec)\\b)\\w[\\w ./+-]*");
  private static final int LONGEST_SCRIPT = 1 << 14;

  static void add(Witness witness, BugReportModel model, Outputs outputs) throws IOException {
    add(witness, model, outputs, false);
  }

  /** The flag says that the oracle prints a number, and that its exit status means nothing. */
  static void add(Witness witness, BugReportModel model, Outputs outputs, boolean isMetric)
      throws IOException {
    witness.signature().ifPresent(model::failure);
    if (witness.run().isEmpty()) {
      return;
    }
    if (!witness.ofResult()) {
      // An earlier run may quote what the result no longer has, or have it on its command line.
      if (!model.showsOriginal()) {
        model.remark(Section.OUTPUT, "The result was not run again for this report.");
        return;
      }
      model.remark(Section.OUTPUT, "This is from an earlier run, not from the result.");
    }
    new Reproduction(witness.protocol(), witness.run().get(), witness.oracle(), outputs)
        .addTo(model, isMetric);
  }

  private void addTo(BugReportModel model, boolean isMetric) throws IOException {
    // In a comparison, the test came before the last command.
    List<Trial> tests =
        last.invocation().equals(protocol.test())
            ? List.of(last)
            : List.of(last.before().orElseThrow(), last);
    List<String> lines = new ArrayList<>();
    protocol
        .cwd()
        .map(Path::normalize)
        .filter(cwd -> !cwd.equals(here()))
        .ifPresent(
            cwd ->
                lines.add(
                    "# In " + Shell.quote(cwd.toString()) + ", with the result's path adjusted"));
    String start = last.site().start().toString();
    if (protocol.cwd().isEmpty() && !start.isEmpty()) {
      lines.add("cd " + Shell.quote(start));
    }
    protocol.setup().ifPresent(setup -> lines.add(snippet(setup) + redirection()));
    tests.forEach(test -> lines.add(line(test)));
    String remark =
        options.isScript()
            ? (isMetric ? "it prints the metric" : "it exits 0 while the bug is there")
            : tests.size() == 1
                ? ""
                : options.failure().slowerThan() == null
                    ? "their outputs differ"
                    : "the first takes more processor time";
    model.commands(remark, String.join("\n", lines));
    addFiles(model);
    for (Trial test : tests) {
      String output = withoutScratch(test.execution().text());
      String name = tests.size() > 1 ? line(test) : "";
      if (output.isEmpty() && name.isEmpty()) {
        model.remark(Section.OUTPUT, "No output; " + end(test.execution()) + ".");
      } else {
        model.output(name, "output, and then " + end(test.execution()), output);
      }
    }
  }

  private String line(Trial test) {
    List<String> words = test.command().words();
    if (words.get(0).equals("/bin/sh")
        && words.contains("-c")
        && !test.invocation().toString().startsWith("/bin/sh")) {
      return snippet(test.invocation()) + redirection();
    }
    List<String> shown = new ArrayList<>(words.stream().map(this::plain).toList());
    if (words.get(0).contains("/") && !shown.get(0).contains("/")) {
      shown.set(0, "./" + shown.get(0));
    }
    // A script is handed the file as an argument whether it looks there or not.
    String input = last.site().input().toString();
    boolean isNamed = !options.isScript() && words.stream().anyMatch(word -> word.endsWith(input));
    return Shell.quote(shown) + (isNamed ? "" : redirection());
  }

  private String snippet(Invocation snippet) {
    String code = snippet.toString();
    if (PLAIN_COMMAND.matcher(code).matches()) {
      return code;
    }
    List<String> words = new ArrayList<>(List.of("sh", "-c", code));
    if (READS_ARGUMENTS.matcher(code).find()) {
      words.add("sh");
      last.site().arguments().forEach(argument -> words.add(plain(argument)));
    }
    return Shell.quote(words);
  }

  private String redirection() {
    Path input = last.site().input();
    return input.equals(Site.NO_INPUT) ? "" : " < " + Shell.quote(plain(input.toString()));
  }

  /** Shows the scripts that are run. Other helpers may be private, and so are only named. */
  private void addFiles(BugReportModel model) throws IOException {
    Set<String> needed = new LinkedHashSet<>();
    options.helpers().forEach(helper -> needed.add(plain(helper.toString())));
    for (Path file : options.scripts().stream().map(Path::toAbsolutePath).distinct().toList()) {
      String name = plain(file.toString()).replaceFirst("^\\./", "");
      if (isResult(file) || !(options.isScript() || file.startsWith(here()))) {
        continue;
      }
      // In "gcc proj/a.c", what follows the program is no script.
      if (!options.isScript() && outputs.isInput(file)) {
        continue;
      }
      needed.add(name);
      if (Files.isReadable(file) && Files.size(file) <= LONGEST_SCRIPT) {
        Bytes script = Bytes.wrap(Files.readAllBytes(file));
        if (!script.toString().contains("\0")) {
          needed.remove(name);
          model.file(Section.COMMAND, name, "", script);
          neighbours(file, script.toString()).forEach(needed::add);
        }
      }
    }
    if (!needed.isEmpty()) {
      model.text(
          Section.COMMAND,
          "",
          "it also needs these, which are not in this report",
          "text",
          String.join("\n", needed));
    }
  }

  /** The files that a script reaches by a path from its own directory. */
  private Stream<String> neighbours(Path script, String text) {
    File[] beside = script.resolveSibling("").toFile().listFiles();
    return Stream.of(Objects.requireNonNullElse(beside, new File[0]))
        .filter(file -> file.isFile() && !isResult(file.toPath()) && !file.toPath().equals(script))
        .filter(
            file ->
                Pattern.compile("/" + Pattern.quote(file.getName()) + "(?![\\w.-])")
                    .matcher(text)
                    .find())
        .map(file -> plain(file.getPath()).replaceFirst("^\\./", ""))
        .sorted();
  }

  private boolean isResult(Path file) {
    return Objects.equals(file.getFileName(), last.site().input().getFileName());
  }

  /** The reader has the candidate and the user's own files in one directory. */
  private String plain(String word) {
    String relative =
        word.startsWith(here() + "/") && !word.startsWith(last.site().directory().toString())
            ? word.substring(here().toString().length() + 1)
            : withoutScratch(word);
    return relative.startsWith("-") && word.startsWith("/") ? "./" + relative : relative;
  }

  private String withoutScratch(String text) {
    String directory = last.site().directory().toString();
    String top = last.site().workingDirectory().relativize(last.site().directory()).toString();
    // The name of the one may start with that of the other.
    return text.replace(last.site().temp().toString(), "/tmp")
        .replace(last.site().workingDirectory() + "/", "")
        .replace(directory, top.isEmpty() ? "." : top);
  }

  private static String end(Execution execution) {
    return execution.exit()
        + (execution.exit().equals(Exit.TIMED_OUT)
            ? ", after " + Text.duration(execution.time())
            : "");
  }

  private static Path here() {
    return Path.of("").toAbsolutePath();
  }
}
