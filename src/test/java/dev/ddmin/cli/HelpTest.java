package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.cli.command.Environment;
import dev.ddmin.cli.command.Subcommand;
import dev.ddmin.report.Console;
import dev.ddmin.session.Interruption;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class HelpTest {
  @TempDir static Path journals;

  private record Said(int status, String out, String err) {}

  @Test
  void theOverviewFitsAScreenAndStartsWithExamples() {
    Said help = ddmin("--help");
    List<String> lines = help.out.lines().toList();
    assertThat(help.status).isZero();
    assertThat(lines).hasSizeLessThanOrEqualTo(23).allMatch(line -> line.length() <= 80);
    assertThat(help.out)
        .containsSubsequence("ddmin bug.c --", "exit 0 means", "bisect", "completion", "--oracle");
    assertThat(ddmin("")).isEqualTo(new Said(2, "", help.out));
  }

  @ParameterizedTest
  @EnumSource
  void aCommandDescribesEachOfItsFlagsInAGroup(Subcommand subcommand) {
    String help = ddmin(subcommand + " --help").out;
    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    assertThat(help)
        .containsSubsequence("  ddmin ", "exit 0 means", "Usage:", "Oracle:", "Output:");
    for (OptionSpec flag : CommandSpec.forAnnotatedObject(subcommand.newCommand()).options()) {
      if (!flag.hidden() && subcommand.uses(flag.longestName())) {
        assertThat(help).containsPattern("(?m)^ {2,6}(-\\w, )?" + flag.longestName() + "[ \n]");
      }
    }
  }

  @Test
  void bisectShowsNoInput() {
    assertThat(ddmin("bisect --help").out).doesNotContain("INPUT", "--name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          bisct --good a     | Did you mean bisect?
          isloate a.c        | Did you mean isolate?
          help               | Did you mean --help?
          --orakle=x a.c     | Did you mean --oracle?
          --max 3            | Did you mean --max-runs or --max-time?
          --language pyton   | Did you mean python?
          --by lines         | Did you mean line?
          isolate --by chars | Did you mean char?
          --algorithm dmin   | Did you mean ddmin?
          --confidence 0.9   | is a flag of 'ddmin bisect'
          a.c gcc -O2        | go after --
          completion fish    | bash and zsh
          -j4 isolate a.c    | the command comes first
          --resume           | the whole command
          """)
  void aTypoGetsItsFix(String line, String fix) {
    Said said = ddmin(line);
    assertThat(said.status).isEqualTo(2);
    assertThat(said.out).isEmpty();
    assertThat(said.err).contains(fix);
  }

  @Test
  void aWordThatIsNearNothingGetsNoGuess() {
    assertThat(ddmin("--language cobol").err).contains("python").doesNotContain("Did you mean");
    assertThat(ddmin("crash").err).doesNotContain("Did you mean");
  }

  private static Said ddmin(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(out, new PrintStream(err, true, UTF_8), Console.Verbosity.NORMAL);
    List<String> words = line.isEmpty() ? List.of() : List.of(line.split(" "));
    int status =
        Main.run(
            words,
            new Environment(InputStream.nullInputStream(), console, new Interruption(), journals));
    return new Said(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
