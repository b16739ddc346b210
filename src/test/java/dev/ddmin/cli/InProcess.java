package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.cli.command.Environment;
import dev.ddmin.input.Arguments;
import dev.ddmin.report.Console;
import dev.ddmin.session.Interruption;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Runs {@code ddmin} in the test's own Java, which saves starting one. There is no shell: the code
 * is {@code [echo WORDS |] ddmin WORDS}. Nor can the working directory change, so the paths of
 * files in {@code $WORK} are made absolute on the way in, and relative on the way out.
 */
abstract class InProcess extends Sandbox {
  private static final Set<String> PATH_FLAGS = Set.of("-o", "--json", "--diff", "--save-others");

  @Override
  Result sh(String code) throws Exception {
    List<String> words = Arguments.parse(code.replace("$WORK", work.toString())).words();
    int start = words.indexOf("ddmin");
    String echoed = start == 0 ? "" : String.join(" ", words.subList(1, start - 1)) + "\n";
    List<String> args = new ArrayList<>();
    for (int i = start + 1; i < words.size(); i++) {
      String word = words.get(i);
      boolean isPath =
          new File(work.toFile(), word).isFile()
              || (PATH_FLAGS.contains(words.get(i - 1)) && !word.equals("-"));
      args.add(isPath ? work + "/" + word : word);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console = new Console(out, new PrintStream(err, true, UTF_8), Console.Verbosity.NORMAL);
    InputStream in = new ByteArrayInputStream(echoed.getBytes(UTF_8));
    List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
    int status =
        Main.run(
            args, new Environment(in, console, new Interruption(), root.resolve("state/ddmin")));
    await(() -> ProcessHandle.current().descendants().allMatch(before::contains));
    return new Result(status, relative(out), relative(err));
  }

  private String relative(ByteArrayOutputStream text) {
    return text.toString(ISO_8859_1).replace(work + "/", "");
  }
}
