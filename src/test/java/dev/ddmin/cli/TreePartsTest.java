package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nothing in a directory comes to stand in for the rest. */
class TreePartsTest extends InProcess {
  private Path project;

  @BeforeEach
  void makeProject() throws IOException {
    project = Files.createDirectory(work.resolve("proj"));
    give("proj/data", "a\nbug\nb\n");
  }

  @Test
  void aStaleProductIsBuiltAgain() throws Exception {
    give("proj/Makefile", "app: $(wildcard data)\n\tcat data > app\n");
    give("proj/app", "bug\n");
    reduce("--with $WORK/proj/Makefile --oracle 'make -s && grep -q bug ./app'");
    assertThat(work.resolve("proj.min/app")).doesNotExist();
  }

  @Test
  void theTestStaysAsItIs() throws Exception {
    give("proj/t.sh", "if grep -q bug data; then\necho FAIL: bad data; exit 1\nfi\n");
    reduce("-- sh t.sh");
    assertThat(read("proj.min/t.sh")).isEqualTo(read("proj/t.sh"));
  }

  @Test
  void aScriptThatFailsAloneIsTheInput() throws Exception {
    give("proj/t.sh", "true\necho FAIL; exit 1\n");
    ok("ddmin --by line $WORK/proj -- sh t.sh");
    assertThat(read("proj.min/t.sh")).isEqualTo("echo FAIL; exit 1\n");
  }

  @Test
  void anAbsoluteLinkIntoTheInputLeadsIntoTheCopy() throws Exception {
    Files.createSymbolicLink(project.resolve("link"), project.resolve("data"));
    reduce("--oracle 'grep -q bug link && echo spoilt > link'");
    assertThat(Files.readSymbolicLink(work.resolve("proj.min/link"))).hasToString("data");
  }

  private void reduce(String oracle) throws Exception {
    ok("ddmin --by line $WORK/proj " + oracle);
    assertThat(read("proj.min/data")).isEqualTo("bug\n");
  }

  @Test
  void aRunThatReadsTheOriginalIsStopped() throws Exception {
    assertThat(refused(1, "ddmin $WORK/proj --oracle 'grep -q bug $WORK/proj/data'"))
        .contains("proj/data itself");
  }
}
