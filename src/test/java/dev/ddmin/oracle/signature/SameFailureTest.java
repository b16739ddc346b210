package dev.ddmin.oracle.signature;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static dev.ddmin.oracle.signature.Runs.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SameFailureTest {
  private static final Pattern OTHER_BUG = Pattern.compile("\\{\\{(.*?)\\|\\|(.*?)}}");
  private static final Pattern SHRUNK = Pattern.compile("\\[\\[(.*?)\\|\\|(.*?)]](?!])");

  private SameFailure failure = new SameFailure("in.txt", false, false);

  static Stream<Arguments> reports() throws IOException {
    return Stream.of(
            IOUtils.resourceToString("/dev/ddmin/oracle/failures.txt", UTF_8).split("\n### "))
        .skip(1)
        .map(text -> text.split("\n", 2))
        .map(parts -> Arguments.of(parts[0], parts[1]));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("reports")
  void takesTheSmallerInputAndNoOtherBug(String heading, String report) {
    String[] fields = heading.split(" \\| ", -1);
    int status = Integer.parseInt(fields[1]);
    Function<String, Execution> printing =
        text -> {
          String own = OTHER_BUG.matcher(text).replaceAll("$1");
          return fields[2].equals("out") ? run(status, own, "") : run(status, "", own);
        };
    String original = SHRUNK.matcher(report).replaceAll("$1");
    String shrunk = SHRUNK.matcher(report).replaceAll("$2");
    assertThat(judge(fields[3], printing.apply(original))).isEqualTo(FAIL);
    String learned = heading + ": " + failure.description().orElseThrow();
    assertThat(judge(fields[4], printing.apply(shrunk))).as(learned).isEqualTo(FAIL);
    for (MatchResult place : OTHER_BUG.matcher(shrunk).results().toList()) {
      String other = shrunk.replace(place.group(), place.group(2));
      assertThat(judge(fields[4], printing.apply(other)))
          .as("%s, against %s", learned, place.group(2))
          .isEqualTo(UNRESOLVED);
    }
  }

  @Test
  void aSecondRunShowsWhatVaries() {
    fail("a b", "error: job qzkv has two owners");
    assertThat(failure.wantsRepeat()).isTrue();
    assertThat(fail("a b", "error: job wmtr has two owners")).isEqualTo(FAIL);
    assertThat(failure.wantsRepeat()).isFalse();
    assertThat(failure.description()).contains("exit 1, error: job ... has two owners");
    assertThat(fail("a", "error: job hhhh has two owners")).isEqualTo(FAIL);
    assertThat(fail("a", "error: job hhhh has no owners")).isEqualTo(UNRESOLVED);
  }

  @Test
  void aLineThatVariesWhollyIsPassedOver() {
    fail("a b", "page has two owners\nhaste makes waste");
    assertThat(fail("a b", "page has two owners\nstill waters run very deep")).isEqualTo(FAIL);
    assertThat(fail("a", "page has two owners\nless is more")).isEqualTo(FAIL);
    assertThat(fail("b", "page is its own parent\nhaste makes waste")).isEqualTo(UNRESOLVED);
  }

  @Test
  void errorsMayComeInAnyOrderIfTheOriginalsDo() {
    fail("a b", "error: page has two owners\nerror: no index");
    assertThat(fail("a b", "error: no index\nerror: page has two owners")).isEqualTo(FAIL);
    assertThat(fail("b", "error: no index")).isEqualTo(UNRESOLVED);
  }

  @Test
  void anotherErrorInTheSecondRunIsNotMerged() {
    fail("a b", "error: page has two owners");
    assertThat(fail("a b", "error: the disk is too slow today")).isEqualTo(UNRESOLVED);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void whatTheEmptyInputPrintsTooIsABanner(int status) {
    String banner = "error: no colour profile, using grey\n";
    fail("a b", banner + "page has two owners");
    assertThat(failure.learnsFrom(Bytes.EMPTY)).isTrue();
    assertThat(judge("", run(status, "", banner))).isNotEqualTo(FAIL);
    assertThat(fail("a", banner + "page has two owners")).isEqualTo(FAIL);
    assertThat(fail("b", banner + "page is its own parent")).isEqualTo(UNRESOLVED);
  }

  @Test
  void aLaterPassTeachesNothingThatAnAcceptedRunLacked() {
    String banner = "error: no colour profile, using grey\n";
    fail("a b c", banner + "page has two owners");
    assertThat(fail("a b", banner)).isEqualTo(FAIL);
    assertThat(judge("c", run(0, "", banner))).isEqualTo(PASS);
    assertThat(fail("a b", banner)).isEqualTo(FAIL);
  }

  @Test
  void anEmptyInputThatFailsAlikeStillFails() {
    fail("one two", "one two\nerror: no licence");
    assertThat(fail("", "error: no licence")).isEqualTo(FAIL);
  }

  @Test
  void exactKeepsNamesAndValuesButNotPlaces() {
    failure = new SameFailure("in.txt", true, false);
    String report = "==%d== /tmp/%s/in.txt:%d:2: error: \"%s\" is %d at 0x7ffe%1$d0 after %1$dms";
    fail("total 12", report.formatted(71, "aa", 30, "total", 12));
    assertThat(fail("total", report.formatted(9, "b", 1, "total", 12))).isEqualTo(FAIL);
    assertThat(fail("t 12", report.formatted(71, "aa", 30, "t", 12))).isEqualTo(UNRESOLVED);
    assertThat(fail("total 1", report.formatted(71, "aa", 30, "total", 1))).isEqualTo(UNRESOLVED);
  }

  @ParameterizedTest
  @CsvSource({
    "checksum 0xdeadbeef, checksum 0x00000000",
    "mask 0x8000000000000000, mask 0x4000000000000000",
    "no reader for application/json, no reader for image/svg+xml",
    "no answer from 127.0.0.1:5432, no answer from 127.0.0.1:6379",
    "bad duration 5s, bad duration 0s"
  })
  void exactKeepsValuesThatLookLikePlacesOrTimes(String own, String other) {
    failure = new SameFailure("in.txt", true, false);
    fail("x y", "error: " + own);
    assertThat(fail("x", "error: " + own)).isEqualTo(FAIL);
    assertThat(fail("y", "error: " + other)).isEqualTo(UNRESOLVED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s/in.py", "in.py", "/var/ddmin-scratch-1/7/in.py"})
  void aLineOfTheProgramStays(String path, @TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("in.py"), "assert x\nassert y\n");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    failure = new SameFailure("in.txt", false, false, directory);
    String program = path.formatted(directory);
    fail("a b", traceback(program, 2));
    assertThat(failure.description()).contains("exit 1, AssertionError, at in.py:2");
    assertThat(fail("a", traceback(program, 2))).isEqualTo(FAIL);
    assertThat(fail("b", traceback(program, 1))).isEqualTo(UNRESOLVED);
  }

  @ParameterizedTest
  @CsvSource({"60000, assert x", "-60000, assert b"})
  void aLineOfAFileThatIsNewOrRepeatsTheInputMayMove(long age, String line, @TempDir Path directory)
      throws IOException {
    Path made = Files.writeString(directory.resolve("joined.py"), "a\n" + line);
    Files.setLastModifiedTime(made, FileTime.fromMillis(System.currentTimeMillis() + age));
    fail("a\nassert b", traceback(made, 2));
    assertThat(fail("assert b", traceback(made, 1))).isEqualTo(FAIL);
  }

  @Test
  void aLineOfACopyOfTheInputMayMove() {
    failure = new SameFailure("in.c", false, false);
    fail("a b", "a.out: copy.c:9: main: Assertion `n' failed.");
    assertThat(fail("b", "a.out: copy.c:2: main: Assertion `n' failed.")).isEqualTo(FAIL);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "in.txt",
        "/src/in.py",
        "/lib/named.py",
        "joined.py",
        "/var/ddmin-scratch-1/7/out.c",
        "/tmp/gone/x7Qz.py",
        "<string>"
      })
  void aLineOfTheInputOrOfATemporaryFileMayMove(String file) {
    fail("lib/named.py b", traceback(file, 4));
    assertThat(fail("b", traceback(file, 3))).isEqualTo(FAIL);
  }

  @Test
  void aPositionThatVariesInASecondRunMayMove() {
    fail("a b", traceback("/src/qzkv.py", 4));
    assertThat(fail("a b", traceback("/src/wmtr.py", 4))).isEqualTo(FAIL);
    assertThat(fail("b", traceback("/src/hhhh.py", 3))).isEqualTo(FAIL);
  }

  @Test
  void betweenRevisionsTheProgramsLinesMove() {
    failure = new SameFailure("", false, true);
    fail("b", traceback("/src/tool.py", 4));
    assertThat(fail("a", traceback("/src/tool.py", 3))).isEqualTo(FAIL);
  }

  private static String traceback(Object file, int line) {
    return "  File \"" + file + "\", line " + line + ", in <module>\nAssertionError";
  }

  @Test
  void aWordThatVariesByChanceIsNoChangeOfMessage() {
    fail("a b", "error: job qzkv has 2 owners");
    fail("a b", "error: job wmtr has 2 owners");
    Bytes result = Bytes.utf8("a");
    assertThat(failure.changedMessages(result, run(1, "", "error: job hhhh has 2 owners")))
        .isEmpty();
    assertThat(failure.changedMessages(result, run(1, "", "error: job hhhh has 3 owners")))
        .isPresent();
  }

  @Test
  void messagesDifferByMoreThanAPosition() {
    fail("total 12", "in.txt:30: 'total' is 12");
    assertThat(failure.changedMessages(Bytes.utf8("total"), run(1, "", "in.txt:1: 'total' is 12")))
        .isEmpty();
    assertThat(failure.changedMessages(Bytes.utf8("t"), run(1, "", "in.txt:1: 't' is 1")))
        .contains(new Learner.Messages("PATH:N: 'total' is 12", "PATH:N: 't' is 1"));
  }

  @Test
  void betweenRevisions125IsNoFailureAndLinesMove() {
    failure = new SameFailure("", false, true);
    assertThat(judge("c", run(125, "", ""))).isEqualTo(UNRESOLVED);
    assertThat(fail("b", "thread 'main' panicked at src/a.rs:30:5:\nno root")).isEqualTo(FAIL);
    assertThat(fail("a", "thread 'main' panicked at src/a.rs:27:5:\nno root")).isEqualTo(FAIL);
    assertThat(fail("d", "thread 'main' panicked at src/b.rs:30:5:\nno root"))
        .isEqualTo(UNRESOLVED);
  }

  @Test
  void aMissingProgramIsRefusedAloneAndAWarningBesideAnError() {
    fail("a", "./t.sh: 3: checker: not found");
    assertThat(failure.objection()).get().asString().contains("the program checker.");
    failure = new SameFailure("in.txt", false, false);
    fail("a", "./t.sh: line 3: tput: command not found\nerror: page has two owners");
    assertThat(failure.objection()).isEmpty();
    assertThat(failure.description()).get().asString().startsWith("exit 1, error: page has two");
    assertThat(failure.warning()).get().asString().contains("tput");
  }

  private Outcome fail(String input, String err) {
    return judge(input, run(1, "", err));
  }

  private Outcome judge(String input, Execution execution) {
    return failure.judge(Bytes.utf8(input), execution, other -> execution);
  }
}
