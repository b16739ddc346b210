package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

class SteeringTest extends InProcess {
  // No search gets from the one word to the other.
  private static final String EITHER = "grep -qE '^177$|shortcut' \"$1\"";

  @Test
  void anEditThatFailsIsGoneOnFrom() throws Exception {
    Result result = ok(editingInMidSearch("a shortcut here"));
    assertThat(result.out()).isEqualTo("shortcut");
    assertThat(result.err()).contains("was edited").doesNotContain("kept as");
  }

  @Test
  void anEditThatDoesNotFailIsKept() throws Exception {
    assertThat(ok(editingInMidSearch("a mistake")).out()).isEqualTo("177");
    assertThat(read("n.min.~1~")).isEqualTo("a mistake\n");
  }

  @Test
  void anEditBeforeResumingCountsInEveryLaterResumption() throws Exception {
    give("n", NUMBERS);
    give("t.sh", EITHER);
    String command = "ddmin -j1 --oracle t.sh n -o out ";
    sh(command + "--max-runs 6");
    Files.writeString(work.resolve("out"), "a mistake");
    sh(command + "--resume --max-runs 5");
    assertThat(read("out.~1~")).isEqualTo("a mistake");
    Files.writeString(work.resolve("out"), NUMBERS.replace("177", "shortcut"));
    assertThat(sh(command + "--resume --max-runs 7").err()).contains("goes on from it");
    assertThat(ok(command + "--resume").err()).doesNotContain("edited", "kept as");
    assertThat(read("out")).isEqualTo("shortcut");
  }

  @Test
  void aTransformIsTakenOnlyIfItEndsUpSmaller() throws Exception {
    give("n", NUMBERS);
    give("t.sh", "grep -qE '^177$|shortcut|Z' \"$1\"");
    String command = "ddmin -j1 -o - --oracle t.sh n --transform ";
    assertThat(ok(command + "'sed s/177/shortcut/ \"$1\"'").out()).isEqualTo("177");
    Result result = ok(command + "'exit 3' --transform 'sed \"s/177/a long way to Z/\"'");
    assertThat(result.out()).isEqualTo("Z");
    assertThat(result.err()).containsOnlyOnce("gave no candidate: exit 3").contains("1-minimal");
  }

  @Test
  void aSearchResumesAfterItsFilesHaveMoved() throws Exception {
    Path first = Files.createDirectory(work.resolve("first"));
    Files.writeString(first.resolve("n"), NUMBERS);
    Files.writeString(first.resolve("t.sh"), EITHER + "\n#" + "x".repeat(1 << 20));
    Files.writeString(Files.createDirectory(first.resolve("data")).resolve("d"), "d");
    String command = "ddmin -j1 --oracle AT/t.sh --with $WORK/AT/data AT/n ";
    sh(command.replace("AT", "first") + "--max-runs 8");
    Path second = Files.move(first, Files.createDirectory(work.resolve("b")).resolve("second"));
    Files.setLastModifiedTime(second.resolve("t.sh"), FileTime.fromMillis(0));
    Result result = ok(command.replace("AT", "b/second") + "--resume");
    assertThat(result.err()).contains("resuming after").doesNotContain("made again", "kept as");
    assertThat(result.out()).isEqualTo("177");
  }

  /** The oracle stands in for the user, once there is a result file. */
  private String editingInMidSearch(String text) throws IOException {
    give("n", NUMBERS);
    String edit = "[ -e n.min ] && [ ! -e done ] && : >done && echo " + text + " >n.min";
    give("t.sh", "(cd " + Shell.quote(work.toString()) + "; " + edit + "); " + EITHER);
    return "ddmin -j1 --unconfined --oracle t.sh n";
  }
}
