package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriageTest extends InProcess {
  // Two functions fail with one message through a helper, and one of them has two callers.
  private static final String PROGRAM =
      """
      fail() {
        echo 'fatal: bad state' >&2
        for f in fatal "$@"; do echo "    at $f (p.c:1)"; done >&2
        exit 3
      }
      read -r text < "$1"
      case $text in
        *H*) exec sleep 100 ;;
        *A*1*) fail lex first ;;
        *A*) fail lex second ;;
        *B*) fail parse first ;;
        *C*) kill -s SEGV $$ ;;
        *key=?*) echo "error: unknown key ${text##*key=}" >&2; exit 1 ;;
      esac
      """;
  private static final String TRIAGE = "ddmin triage $WORK/heap --json - ";
  private static final String RUN = " -- sh p.sh @@";

  @BeforeEach
  void giveTheProgram() throws IOException {
    give("p.sh", PROGRAM);
  }

  @Test
  void listsEachBugOnceAndReducesIt() throws Exception {
    heap("xA1", "yyAy", "zzzA", "xBx", "fine");
    assertThat(ok("ddmin triage $WORK/heap -o out" + RUN).out().lines())
        .containsExactly(
            "3\tout/1-fatal-bad-state-in-lex/testcase.min\texit 3, fatal: bad state, in lex",
            "1\tout/2-fatal-bad-state-in-parse/testcase.min\texit 3, fatal: bad state, in parse");
    assertThat(read("out/2-fatal-bad-state-in-parse/testcase.min")).isEqualTo("B");
    assertThat(read("out/2-fatal-bad-state-in-parse/output.txt")).contains("at parse");
    assertThat(lines("out/1-fatal-bad-state-in-lex/members.txt")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--match state" + RUN, "--oracle 'sh $WORK/p.sh \"$1\"; test $? = 3'"})
  void aReductionStaysWithItsOwnBug(String oracle) throws Exception {
    heap("BBxA", "BBxAx", "yB", "C");
    JsonObject json = ok(TRIAGE + oracle).json();
    assertThat(results(json)).containsExactly("A", "B");
    assertThat(json.get("notReproduced")).hasToString("[\"heap/C\"]");
  }

  @Test
  void outputsMayLieInTheHeapAndAreNoCrashes() throws Exception {
    heap("xBx");
    Files.writeString(work.resolve("heap/r.md"), "A");
    Files.createSymbolicLink(work.resolve("heap/dangling"), work.resolve("nowhere"));
    String command = TRIAGE + "-o heap/out --report heap/r.md" + RUN;

    assertThat(counts(ok(command).json())).containsExactly(1);
    assertThat(counts(ok(command).json())).containsExactly(1);

    assertThat(read("heap/r.md.~1~")).isEqualTo("A");
    assertThat(read("heap/r.md")).contains("bad state");
  }

  @Test
  void compressedCrashesAreReducedByTheirContents() throws Exception {
    heap();
    for (String text : List.of("xA1", "yyAy", "xBx")) {
      try (OutputStream out =
          new GZIPOutputStream(Files.newOutputStream(work.resolve("heap/" + text + ".txt.gz")))) {
        out.write(text.getBytes(UTF_8));
      }
    }
    String command =
        TRIAGE + "--report $WORK/r.md %s -- sh -c 'gzip -d >plain && sh $WORK/p.sh plain'";

    assertThat(counts(ok(command.formatted("")).json())).containsExactly(2, 1);
    assertThat(ok(command.formatted("--resume")).err()).doesNotContain("reducing");

    Path result = work.resolve("heap.triage/2-fatal-bad-state-in-parse/testcase.txt.min.gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(result))) {
      assertThat(in).hasContent("B");
    }
  }

  @Test
  void groupsMergeOnceAWordIsSeenToComeFromTheInput() throws Exception {
    heap("key=foo", "key=barn", "key=other", "C");
    Result result = ok(TRIAGE + RUN);
    assertThat(counts(result.json())).containsExactly(3, 1);
    assertThat(result.err()).doesNotContain("reducing bug 3");
    assertThat(work.resolve("heap.triage").toFile().list()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {RUN, " --oracle '! sh $WORK/p.sh \"$1\"'"})
  void hangsAreAGroupAlsoIfOneComesFirst(String oracle) throws Exception {
    heap("H", "xH", "xCx");
    JsonObject json = ok(TRIAGE + "--timeout 500ms --by char" + oracle).json();
    assertThat(counts(json)).containsExactly(2, 1);
    assertThat(results(json)).containsExactly("H", "C");
    assertThat(bugs(json).get(0).get("signature").getAsString()).isEqualTo("hang");
  }

  @Test
  void aGrownHeapCostsOnlyWhatIsNewAlsoAfterAMove() throws Exception {
    heap("xAx", "fine");
    ok(TRIAGE + RUN);
    Files.move(work.resolve("heap.triage"), work.resolve("moved"));
    heap("yyA");
    JsonObject same = ok(TRIAGE + "-o moved --resume" + RUN).json();
    assertThat(same.get("runs").getAsInt()).isEqualTo(1);
    assertThat(counts(same)).containsExactly(2);
    heap("xB");
    Result more = ok(TRIAGE + "-o moved --resume --report $WORK/r.md" + RUN);
    assertThat(results(more.json())).containsExactly("A", "B");
    assertThat(more.err()).containsOnlyOnce("reducing bug");
    assertThat(read("r.md"))
        .containsSubsequence("2 bugs", "Bug 1", "p.sh testcase", "at lex", "Bug 2", "at parse")
        .doesNotContain("xAx");
  }

  @Test
  void aBudgetHoldsForAllAndResumingFinishes() throws Exception {
    heap("xxAxx", "yyyAyy", "xxxBxxxx", "zzzzzzzzzzC");
    JsonObject early = ok(TRIAGE + "--max-runs 2 --report $WORK/r.html" + RUN).json();
    assertThat(early.get("status").getAsString()).isEqualTo("budget");
    assertThat(early.getAsJsonArray("notRun")).hasSize(2);
    assertThat(results(early)).containsExactly("xxAxx");
    assertThat(read("r.html")).contains("<h2>Bug 1").doesNotContain("xxAxx");
    JsonObject later = ok(TRIAGE + "--max-runs 9 --resume" + RUN).json();
    assertThat(later.get("runs").getAsInt()).isLessThanOrEqualTo(9);
    assertThat(results(ok(TRIAGE + "--resume" + RUN).json())).containsExactly("A", "B", "C");
  }

  @Test
  void nothingOfTheUsersIsLost() throws Exception {
    heap("xCx");
    ok(TRIAGE + RUN);
    Path folder = work.resolve("heap.triage/1-SIGSEGV");
    Files.writeString(folder.resolve("notes"), "mine");
    Files.writeString(folder.resolve("testcase.min"), "edited");
    assertThat(results(ok(TRIAGE + "--resume" + RUN).json())).containsExactly("C");
    assertThat(folder.resolve("testcase.min.~1~")).hasContent("edited");
    assertThat(ok(TRIAGE + RUN).err()).contains("kept as heap.triage.~1~");
    assertThat(read("heap.triage.~1~/1-SIGSEGV/notes")).isEqualTo("mine");
  }

  @Test
  void aLogResumesWithOtherLineEndsAndDamageButNotWithAnotherOracle() throws Exception {
    heap("C");
    ok(TRIAGE + RUN);
    Path log = work.resolve("heap.triage/triage.log");
    String damage = "\nwritten {\"file\":\"../p.sh\",\"hash\":\"0\"}\nresult {}\nrun {\"cra";
    Files.writeString(log, "\ufeff" + (Files.readString(log) + damage).replace("\n", "\r\n\r\n"));
    assertThat(ok(TRIAGE + "--resume" + RUN).json().get("runs").getAsInt()).isZero();
    assertThat(refused(2, "ddmin triage $WORK/heap --resume --exact" + RUN))
        .contains("the options");
    Files.writeString(log, "ddmin triage 2\n");
    assertThat(refused(2, "ddmin triage $WORK/heap --resume" + RUN)).contains("a later ddmin");
  }

  @Test
  void takesOnlyTheFindingsOfAFuzzer() throws Exception {
    String hash = "0123456789".repeat(4);
    for (String name :
        List.of(
            "afl/main/crashes/id:000000,sig:11",
            "afl/main/crashes.2026-01-01/id:000000,sig:11",
            "afl/main/hangs/id:000000",
            "afl/main/queue/id:000000,orig:seed",
            "afl/main/fuzzer_stats",
            "lib/crash-" + hash,
            "lib/fuzz-0.log",
            "lib/target.c",
            "lib/corpus/" + hash)) {
      Files.createDirectories(work.resolve("heap/" + name).getParent());
      give("heap/" + name, "C");
    }
    give("heap/afl/main/crashes/README.txt", "Command line used to find this crash:\n");
    JsonObject json = ok(TRIAGE + RUN).json();
    assertThat(counts(json)).containsExactly(4);
    assertThat(json.getAsJsonArray("notReproduced")).isEmpty();
  }

  @Test
  void disagreementsAreGroupedByTheirKind() throws Exception {
    heap("xA", "xxA", "xB", "fine");
    give("ours.sh", "case $(cat) in *A*) echo 2 ;; *B*) echo 1; echo 1 ;; *) echo 1 ;; esac");
    assertThat(results(ok(TRIAGE + "--differs-from 'echo 1' -- sh ours.sh").json()))
        .containsExactly("A", "B");
  }

  @Test
  void mistakesGetTheirCauseAndLeaveNoDirectory() throws Exception {
    String command = "ddmin triage $WORK/heap";
    assertThat(refused(2, command + RUN)).contains("heap: no such file");
    heap();
    assertThat(refused(2, command + RUN)).contains("the heap is empty");
    heap("fine");
    assertThat(refused(1, command + RUN)).contains("none of the crashes fails", "exit 0");
    assertThat(refused(2, command + " -- sh p.sh heap/fine")).contains("Write {}");
    assertThat(refused(2, command + " -o heap" + RUN)).contains("overlaps");
    assertThat(work.resolve("heap.triage")).doesNotExist();
    assertThat(refused(1, command + " -- false")).contains("the empty input fails too");
  }

  /** Each file is named as its content. */
  private void heap(String... crashes) throws IOException {
    Files.createDirectories(work.resolve("heap"));
    for (String crash : crashes) {
      give("heap/" + crash, crash);
    }
  }

  private static List<JsonObject> bugs(JsonObject json) {
    return json.getAsJsonArray("bugs").asList().stream().map(bug -> bug.getAsJsonObject()).toList();
  }

  private static List<Integer> counts(JsonObject json) {
    return bugs(json).stream().map(bug -> bug.getAsJsonArray("members").size()).toList();
  }

  private List<String> results(JsonObject json) throws IOException {
    List<String> texts = new ArrayList<>();
    for (JsonObject bug : bugs(json)) {
      texts.add(read(bug.get("output").getAsString()));
    }
    return texts;
  }
}
