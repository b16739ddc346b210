package dev.ddmin.coverage;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static java.util.stream.Collectors.joining;

import dev.ddmin.Tools;
import dev.ddmin.input.Bytes;
import dev.ddmin.locate.Profile;
import dev.ddmin.locate.Spectrum;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * ddmin's own processor time for one run's coverage, on generated programs that execute every
 * function. The arguments name the tools; by default, all.
 */
public final class CoverageBenchmark {
  private static final int LINES_OF_A_FUNCTION = 10;
  private static final int FUNCTIONS_OF_A_FILE = 100;
  private static final int WARM_UPS = 2;
  private static final int RUNS = 5;
  private static final String BODY =
      """
      %1$s f%%1$d(%2$s x) {
        %3$s y = x + %%1$d;
        if (y > 7 && x != 3) {
          y = y * 2;
        } else {
          y = y - 1;
        }
        return y;
      }

      """;
  private static final String C = BODY.formatted("static int", "int", "int");
  private static final String C_FILE = "%2$sint file%1$d(void) { return 0%3$s; }\n";

  /**
   * How to write a program in one language.
   *
   * @param file gets its number, its functions, and their calls with plus signs before them
   * @param main gets the calls of all files, each as in {@code call}
   */
  private record Program(
      String tool,
      String extension,
      String function,
      String file,
      String call,
      String main,
      String build,
      String run) {}

  private static final List<Program> PROGRAMS =
      List.of(
          new Program(
              "gcov",
              "c",
              C,
              C_FILE,
              "file%d();",
              "int main(void) { %s }",
              "gcc -w --coverage *.c -o p",
              "./p"),
          new Program(
              "llvm",
              "c",
              C,
              C_FILE,
              "file%d();",
              "int main(void) { %s }",
              "clang -w -fprofile-instr-generate -fcoverage-mapping *.c -o p",
              "./p"),
          new Program(
              "jacoco",
              "java",
              C,
              "class F%1$d {\n%2$sstatic int run() { return 0%3$s; } }\n",
              "F%d.run();",
              "class Main { public static void main(String[] all) { %s } }",
              "javac -J-XX:TieredStopAtLevel=1 *.java",
              "java -XX:TieredStopAtLevel=1 Main"),
          new Program(
              "v8",
              "js",
              BODY.formatted("function", "", "let"),
              "%2$s0%3$s;\n",
              "require('./F%d.js');",
              "%s",
              "true",
              "node Main.js"),
          new Program(
              "python",
              "py",
              "def f%1$d(x):\n"
                  + "  y = x + %1$d\n"
                  + "  if y > 7 and x != 3:\n"
                  + "    y = y * 2\n"
                  + "  else:\n"
                  + "    y = y - 1\n"
                  + "  y += 1\n"
                  + "  return y\n\n\n",
              "%2$s0%3$s\n",
              "import F%d\n",
              "%s",
              "true",
              "python3 Main.py"));

  private CoverageBenchmark() {}

  public static void main(String[] args) throws Exception {
    System.out.println("| tool | 10,000 lines | 100,000 lines | factor |\n|---|--:|--:|--:|");
    for (Program program : PROGRAMS) {
      if (args.length == 0 || List.of(args).contains(program.tool)) {
        double large = millis(program, 100_000);
        double small = millis(program, 10_000);
        System.out.printf(
            Locale.ROOT,
            "| %s | %.1f ms | %.1f ms | %.1f |%n",
            program.tool,
            small,
            large,
            large / small);
      }
    }
  }

  private static double millis(Program program, int lines) throws Exception {
    Path work = Files.createTempDirectory("ddmin-bench-").toRealPath();
    try {
      Path sources = Files.createDirectory(work.resolve("sources"));
      write(program, lines / LINES_OF_A_FUNCTION / FUNCTIONS_OF_A_FILE, sources);
      Collector collector =
          new Collector(
              new Sources(List.of(sources), List.of()), List.of(sources), Optional.empty());
      List<Coverage> first = new ArrayList<>();
      List<Spectrum> spectrum = new ArrayList<>();
      List<Long> nanos = new ArrayList<>();
      for (int i = 0; i < WARM_UPS + RUNS; i++) {
        MeasuredRun.of(
            "cd " + Shell.quote(sources.toString()) + " && " + program.run,
            "",
            work,
            (site, steps) -> {
              long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
              Collector.Covered run = collector.cover(site, steps);
              if (first.isEmpty()) {
                collector.settle(run, System.err::println);
                first.add(run.coverage());
              }
              Bytes counts = Bytes.wrap(run.coverage().countsAt(first.get(0)));
              if (spectrum.isEmpty()) {
                spectrum.add(
                    new Spectrum(first.get(0).points(), new Profile(Bytes.EMPTY, FAIL, counts)));
              }
              spectrum.get(0).add(new Profile(Bytes.EMPTY, PASS, counts));
              nanos.add(ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start);
              return run.test();
            });
      }
      return nanos.stream().skip(WARM_UPS).sorted().toList().get(RUNS / 2) / 1e6;
    } finally {
      FileUtils.deleteDirectory(work.toFile());
    }
  }

  private static void write(Program program, int files, Path directory) throws IOException {
    for (int file = 0; file < files; file++) {
      String text =
          program.file.formatted(
              file,
              each(program.function, FUNCTIONS_OF_A_FILE),
              each(" + f%d(9)", FUNCTIONS_OF_A_FILE));
      Files.writeString(directory.resolve("F" + file + "." + program.extension), text);
    }
    Files.writeString(
        directory.resolve("Main." + program.extension),
        program.main.formatted(each(program.call, files)) + "\n");
    Tools.Result built =
        Tools.run("", "sh", "-c", "cd \"$1\" && " + program.build, "sh", directory.toString());
    if (built.status() != 0) {
      throw new IOException(built.output());
    }
  }

  private static String each(String format, int count) {
    return IntStream.range(0, count).mapToObj(format::formatted).collect(joining());
  }
}
