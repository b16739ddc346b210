package dev.ddmin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the README's commands in a copy of the examples. Those for Maven are what got us here. */
class ReadmeIT extends Sandbox {
  @BeforeEach
  void copyTheProject() throws Exception {
    String project = Shell.quote(PROJECT.toString());
    ok("cp -R " + project + "/examples . && ln -s " + project + "/target target");
  }

  @Test
  void everyCommandSucceeds() throws Exception {
    String commands =
        blocks("sh")
            .flatMap(String::lines)
            .filter(line -> !line.startsWith("mvn "))
            .collect(joining("\n"));
    Job job = start("set -e; export HOME=$WORK\n" + commands);
    // These are many searches, and a sandbox has patience for one.
    job.process().waitFor(commands.lines().count(), TimeUnit.MINUTES);
    Result result = job.await();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .startsWith(read("examples/toy/expected.c"))
        .contains(read("examples/options/expected.txt"))
        .endsWith(read("examples/regression/expected.diff"));
    assertThat(work.resolve("examples/bug.md")).isNotEmptyFile();
  }

  @Test
  void theFirstScreenShowsWhatReallyHappens() throws Exception {
    assumeTrue(
        sh("gcc-12 -dumpfullversion").out().equals("12.2.0\n"),
        "this crash needs GCC 12.2.0 as gcc-12, which Debian 12 ships");
    List<String> shown = blocks("console").findFirst().orElseThrow().lines().toList();
    String printed = ok(shown.get(0).substring("$ ".length()) + " 2>&1").out();
    assertThat(printed.lines().map(ReadmeIT::withoutCost))
        .containsSubsequence(shown.stream().skip(1).map(ReadmeIT::withoutCost).toList());
  }

  @Test
  void theManualListsEveryPageAndNoLinkIsBroken() throws IOException {
    String readme = Files.readString(PROJECT.resolve("README.md"));
    try (Stream<Path> docs = Files.list(PROJECT.resolve("docs"))) {
      for (Path page : Stream.concat(docs, Stream.of(PROJECT.resolve("README.md"))).toList()) {
        assertThat(readme + "(README.md)").contains("(" + PROJECT.relativize(page) + ")");
        Pattern.compile("\\]\\(([\\w./-]+)[#)]")
            .matcher(Files.readString(page))
            .results()
            .forEach(link -> assertThat(page.resolveSibling(link.group(1))).exists());
      }
    }
  }

  /** The cost varies with the machine and its number of jobs. */
  private static String withoutCost(String line) {
    return line.replaceFirst("; [\\d,]+ runs, [^;]*;", ";");
  }

  private static Stream<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(PROJECT.resolve("README.md")))
        .results()
        .map(block -> block.group(1));
  }
}
