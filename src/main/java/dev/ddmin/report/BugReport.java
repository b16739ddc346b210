package dev.ddmin.report;

import dev.ddmin.message.Problem;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.BugReportModel;
import dev.ddmin.session.Statistics;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The file of {@code --report}, and what goes into it whatever the command. */
record BugReport(OutputFile file, boolean isPage, BugReportModel model, Outputs outputs) {
  static BugReport claim(String path, boolean withOriginal, Outputs outputs) throws IOException {
    String name = path.toLowerCase(Locale.ROOT);
    if (!name.matches("(?s).*\\.(md|html)")) {
      throw Problem.usage("--report takes a name that ends in .md or .html, such as bug.md");
    }
    List<String> homes = new ArrayList<>();
    for (String home :
        List.of(System.getenv().getOrDefault("HOME", ""), System.getProperty("user.home"))) {
      homes.add(home);
      homes.add(home.startsWith("/") ? new File(home).getCanonicalPath() : home);
    }
    return new BugReport(
        outputs.account(path),
        name.endsWith(".html"),
        new BugReportModel(homes, withOriginal),
        outputs);
  }

  /** The words are ddmin's own command line. */
  void write(List<String> words, Statistics statistics, Console console) throws IOException {
    if (!model.hasResult()) {
      console.notice("there is no result yet, and so no report");
      return;
    }
    model.fact("Cost", statistics.toString());
    model.quote("Command", Shell.quote(words));
    model.quote(
        "System",
        String.format(
            "%s%s %s, %s; ddmin %s on Java %s",
            distribution(),
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch"),
            BugReport.class.getPackage().getImplementationVersion(),
            System.getProperty("java.version")));
    file.write(isPage ? model.toHtml() : model.toMarkdown());
    console.notice(file.path() + ": the report; read it before you send it");
  }

  private static String distribution() {
    try {
      return Files.readAllLines(Path.of("/etc/os-release")).stream()
          .filter(line -> line.startsWith("PRETTY_NAME="))
          .map(line -> line.replaceAll("^PRETTY_NAME=|\"", "") + ", ")
          .findFirst()
          .orElse("");
    } catch (IOException notLinux) {
      return "";
    }
  }
}
