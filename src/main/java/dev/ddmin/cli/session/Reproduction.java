package dev.ddmin.cli.session;

import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.layout.Site;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.Dossier;
import dev.ddmin.report.bug.Dossier.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Retells a failing run for a bug report, as a stranger would type it, without scratch paths. */
record Reproduction(Protocol protocol, Trial last, OracleOptions options) {
  private static final List<String> SHELL = List.of("/bin/sh", "-c");
  private static final Pattern READS_ARGUMENTS = Pattern.compile("\\$\\{?[0-9@*#]|\\bshift\\b");
  private static final int LONGEST_SCRIPT = 1 << 14;

  void addTo(Dossier dossier) throws IOException {
    // With --differs-from, the test came before the last command.
    List<Trial> tests =
        last.invocation().equals(protocol.test())
            ? List.of(last)
            : List.of(last.before().orElseThrow(), last);
    List<String> lines = new ArrayList<>();
    protocol
        .cwd()
        .filter(cwd -> !cwd.equals(here()))
        .ifPresent(cwd -> lines.add("# in " + Shell.quote(cwd.toString())));
    protocol.setup().ifPresent(setup -> lines.add(snippet(setup.toString(), "")));
    for (Trial test : tests) {
      lines.add(line(test));
    }
    String remark =
        options.isScript()
            ? "it exits 0 while the bug is there"
            : tests.size() > 1 ? "their outputs differ" : "";
    dossier.text(Section.COMMAND, "", remark, "sh", String.join("\n", lines));
    for (Invocation invocation :
        Stream.concat(protocol.setup().stream(), tests.stream().map(Trial::invocation)).toList()) {
      addScript(invocation, dossier);
    }
    for (Trial test : tests) {
      String output = withoutScratch(test.execution().text());
      String name = tests.size() > 1 ? line(test) : "";
      String end = test.execution().exit().toString();
      if (output.isEmpty() && name.isEmpty()) {
        dossier.remark(Section.OUTPUT, "No output; " + end + ".");
      } else {
        dossier.text(Section.OUTPUT, name, "output, and then " + end, "text", output);
      }
    }
  }

  private String line(Trial test) throws IOException {
    List<String> words = test.command().words();
    Path input = test.command().input();
    String name = String.valueOf(input.getFileName());
    String source = test.invocation().source();
    boolean isSnippet =
        words.size() > 2 && words.subList(0, 2).equals(SHELL) && !source.startsWith(SHELL.get(0));
    // A script is handed the file whether it looks or not.
    boolean isNamed =
        (isSnippet || options.isScript())
            ? source.contains(name) || READS_ARGUMENTS.matcher(source).find()
            : words.stream().anyMatch(word -> word.contains(name));
    String redirection =
        input.equals(Site.NO_INPUT) || isNamed ? "" : " < " + quote(input.toString());
    if (isSnippet) {
      return snippet(test.invocation().toString(), redirection);
    }
    String program = plain(words.get(0));
    boolean needsDot = words.get(0).contains("/") && !program.contains("/");
    Stream<String> rest = words.stream().skip(1).map(this::quote);
    return String.join(
            " ",
            Stream.concat(Stream.of(Shell.quote(needsDot ? "./" + program : program)), rest)
                .toList())
        + redirection;
  }

  private String snippet(String code, String redirection) {
    if (redirection.isEmpty() && !READS_ARGUMENTS.matcher(code).find()) {
      return code;
    }
    List<String> arguments = last.site().arguments().stream().map(this::plain).toList();
    return Shell.quote(
            Stream.concat(Stream.of("sh", "-c", code, "sh"), arguments.stream()).toList())
        + redirection;
  }

  /** The reader needs the user's script, but not a program that happens to be named by its path. */
  private void addScript(Invocation invocation, Dossier dossier) throws IOException {
    Path file = invocation.file().orElse(null);
    if (file != null
        && Files.isReadable(file)
        && Files.size(file) <= LONGEST_SCRIPT
        && (options.isScript() || file.startsWith(here()))) {
      Bytes script = Bytes.wrap(Files.readAllBytes(file));
      if (!script.toString().contains("\0")) {
        dossier.file(Section.COMMAND, plain(file.normalize().toString()), "", script);
      }
    }
  }

  private String quote(String word) {
    return Shell.quote(plain(word));
  }

  /** The reader has the candidate and the user's own files in one directory. */
  private String plain(String word) {
    String name = word.substring(word.lastIndexOf('/') + 1);
    String relative = withoutScratch(word);
    if (word.startsWith(here() + "/")) {
      relative = word.substring(here().toString().length() + 1);
    }
    return name.startsWith("-") && relative.equals(name) && !relative.equals(word)
        ? "./" + name
        : relative;
  }

  private String withoutScratch(String text) {
    String directory = last.site().directory().toString();
    return text.replace(directory + "/", "")
        .replace(directory, ".")
        .replace(last.site().temp().toString(), "/tmp");
  }

  private static Path here() {
    return Path.of("").toAbsolutePath();
  }
}
