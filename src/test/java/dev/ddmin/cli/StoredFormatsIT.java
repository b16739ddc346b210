package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release stored must open in every later one. Add cases here; never change one. */
class StoredFormatsIT extends Sandbox {
  private static final Path RELEASE = PROJECT.resolve("src/test/resources/dev/ddmin/cli/0.1.0");
  // These fields depend on the course of a search, which may improve.
  private static final Set<String> COURSE =
      Set.of("runs", "cacheHits", "seconds", "passes", "resultBytes");
  private static final Pattern SEARCHING_RUN =
      Pattern.compile("run \\d+, (?!check)[^,]+, (\\d+) byte");

  @Test
  void aJournalOfVersionOneIsFoundAndResumed() throws Exception {
    Path input = give("in", NUMBERS);
    // Only the first part of the name depends on where the input is.
    String subject = Digest.of("reduce " + input.toRealPath()).hash().substring(0, 16);
    Files.writeString(
        Files.createDirectories(root.resolve("state/ddmin"))
            .resolve(subject + "-7c936095414c0e6d-d48384c1e04b643e-df3f619804a92fdb.journal"),
        """
        ddmin journal 1
        7c936095414c0e6dcb2ffd3a55d5f43f 692 FAIL 3
        df3f619804a92fdb4057192dc43dd748 0 PASS 6
        0c77d3a4e4bf6a454f06d130643a4f6c 348 FAIL 3
        5f6f63f61aa74a72167e075f56da6dc3 177 FAIL 1
        80bb6c0f854ae370c62cb24ac5e6debf 90 PASS 2
        5f6f63f61aa74a72167e075f56da6dc3 177 FAIL 3
        """);
    Result result = ok("ddmin --resume -j1 -v -o - --oracle 'grep -q 42 in' in");
    assertThat(result.out()).isEqualTo("42");
    assertThat(result.err())
        .contains("resuming after 6 finished runs")
        .doesNotContain("348 bytes", "177 bytes", "90 bytes");
  }

  static Stream<String> searches() throws IOException {
    return files(RELEASE).stream()
        .filter(file -> file.endsWith("command.sh"))
        .map(file -> RELEASE.relativize(file.getParent()).toString());
  }

  @ParameterizedTest
  @MethodSource("searches")
  void aSearchResumesWithItsRunsAndEndsInTheSameSummary(String name) throws Exception {
    List<Long> runs = restore(name);
    Result result = ok(command(name, "--resume"));
    runs.forEach(count -> assertThat(result.err()).contains("resuming after " + count + " fin"));

    JsonObject then = summary(name, "resumed.json");
    JsonObject now = result.json();
    assertSameTypes("summary", then, now);
    for (String field : then.keySet()) {
      if (field.equals("resultBase64")
          && !COURSE.contains(field)
          && !then.get(field).isJsonNull()) {
        assertThat(withoutIndexLines(now)).isEqualTo(withoutIndexLines(then));
      } else if (!COURSE.contains(field) && !isLearnedNow(field, then.get(field))) {
        assertThat(now.get(field)).as(field).isEqualTo(then.get(field));
      }
    }
    assertThat(total(now, "runs")).isEqualTo(now.get("runs").getAsLong());
    if (name.startsWith("reduce")) {
      long size = sizeOf(now);
      assertThat(now.get("resultBytes").getAsLong()).isEqualTo(size);
      assertThat(total(now, "bytesRemoved")).isEqualTo(now.get("originalBytes").getAsLong() - size);
      assertThat(work).isDirectoryNotContaining("glob:**~");
    } else {
      // An isolation has up to three more confirming runs than the release had, and a bisection
      // runs its ends again.
      assertThat(now.get("runs").getAsLong())
          .isLessThanOrEqualTo(
              then.get("runs").getAsLong()
                  + (name.contains("isolate") ? 3 : 0)
                  + (name.contains("bisect") ? 2 : 0));
    }
    assertThat(root.resolve("state/ddmin")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"reduce-directory", "isolate-file", "isolate-directories", "args", "bisect"})
  void theSummaryAtABudgetHasTheSameFields(String name) throws Exception {
    restore(name);
    JsonObject now = sh(command(name, "--resume --max-runs 1")).json();
    assertThat(now.get("status").getAsString()).isEqualTo("budget");
    assertSameTypes("summary", summary(name, "stopped.json"), now);
  }

  /** These searches only delete, so one from the original would test something larger. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "reduce-file-by-line",
        "reduce-file-in-place",
        "reduce-directory",
        "reduce-directory-in-place"
      })
  void aReductionGoesOnFromItsResultHoweverOftenItIsStopped(String name) throws Exception {
    restore(name);
    // Without its runs that lost the failure, the journal cannot lead a replay to the result.
    Path journal = files(root.resolve("state")).get(0);
    Files.writeString(journal, Files.readString(journal).replaceAll(".* PASS .*\n", ""));
    JsonObject now = summary(name, "stopped.json");
    for (String budget : List.of("--max-runs 12", "--max-runs 6", "")) {
      long left = sizeOf(now);
      Result result = ok(command(name, "-v --resume " + budget));
      now = result.json();
      assertThat(now.get("status").getAsString())
          .isEqualTo(budget.isEmpty() ? "complete" : "budget");
      assertThat(
              SEARCHING_RUN.matcher(result.err()).results().map(run -> Long.valueOf(run.group(1))))
          .isNotEmpty()
          .allMatch(size -> size <= left);
      assertThat(sizeOf(now)).isLessThanOrEqualTo(left);
      assertThat(now.getAsJsonArray("passes").toString())
          .contains(
              "{\"name\":\"resume\",\"runs\":0,\"bytesRemoved\":"
                  + (now.get("originalBytes").getAsLong() - left));
    }
    assertThat(sizeOf(now)).isEqualTo("7\n20\n33\n".length());
  }

  @Test
  void aResultThatTheJournalDoesNotKnowIsKeptAndNotBuiltOn() throws Exception {
    restore("reduce-file-by-line");
    ok("echo mine > in.min.txt; " + command("reduce-file-by-line", "--resume"));
    assertThat(read("in.min.txt")).isEqualTo("7\n20\n33\n");
    assertThat(read("in.min.txt.~1~")).isEqualTo("mine\n");
  }

  @Test
  void whatHasChangedSinceTheReleaseIsNamed() throws Exception {
    restore("reduce-file-by-line");
    String resume = Files.readString(RELEASE.resolve("reduce-file-by-line/command.sh"));
    assertThat(refused(2, "MORE='--resume --keep-names'; " + resume))
        .contains("changed: the options.");
    assertThat(refused(2, "echo >> in.txt; echo >> test.sh; MORE=--resume; " + resume))
        .contains("changed: the input, the oracle's file.");
  }

  /** Puts all back as the release left it, and returns the number of runs in each journal. */
  private List<Long> restore(String name) throws Exception {
    Path stored = RELEASE.resolve(name);
    ok(
        "set -e; umask 022; from='"
            + stored
            + "'\n"
            + """
            [ ! -d "$from/work" ] || { cp -R "$from/work/." .; chmod -R u=rwX,go=rX .; }
            [ ! -f "$from/setup.sh" ] || . "$from/setup.sh"
            """);
    Path state = Files.createDirectories(root.resolve("state/ddmin"));
    String command = summary(name, "stopped.json").get("command").getAsString();
    List<Long> runs = new ArrayList<>();
    for (Path journal : files(stored.resolve("journals"))) {
      Path input = work.toRealPath().resolve(journal.getParent().getFileName());
      String subject = Digest.of(command + " " + input).hash().substring(0, 16);
      Files.copy(journal, state.resolve(subject + "-" + journal.getFileName()));
      runs.add(Files.readAllLines(journal).size() - 1L);
    }
    assertThat(runs).isNotEmpty();
    return runs;
  }

  private static String command(String name, String more) throws IOException {
    return "MORE='-j1 --json - "
        + more
        + "'; "
        + Files.readString(RELEASE.resolve(name + "/command.sh"));
  }

  private static JsonObject summary(String name, String file) throws IOException {
    return JsonParser.parseString(Files.readString(RELEASE.resolve(name).resolve(file)))
        .getAsJsonObject();
  }

  private static void assertSameTypes(String field, JsonElement then, JsonElement now) {
    if (isLearnedNow(field, then)) {
      assertThat(now).as(field).isNotNull();
      return;
    }
    assertThat(now).as(field).isNotNull().hasSameClassAs(then);
    if (then.isJsonObject()) {
      then.getAsJsonObject()
          .asMap()
          .forEach((name, value) -> assertSameTypes(name, value, now.getAsJsonObject().get(name)));
    } else if (then.isJsonArray() && !then.getAsJsonArray().isEmpty()) {
      assertThat(now.getAsJsonArray())
          .as(field)
          .isNotEmpty()
          .allSatisfy(item -> assertSameTypes(field, then.getAsJsonArray().get(0), item));
    } else if (then.isJsonPrimitive()) {
      assertThat(now.getAsJsonPrimitive().isNumber())
          .as(field)
          .isEqualTo(then.getAsJsonPrimitive().isNumber());
    }
  }

  /** The release learned nothing with --differs-from. */
  private static boolean isLearnedNow(String field, JsonElement then) {
    return field.equals("signature") && then.isJsonNull();
  }

  private static long total(JsonObject summary, String field) {
    return summary.getAsJsonArray("passes").asList().stream()
        .mapToLong(pass -> pass.getAsJsonObject().get(field).getAsLong())
        .sum();
  }

  /** Of the output on disk. */
  private long sizeOf(JsonObject summary) throws IOException {
    return files(work.resolve(summary.get("output").getAsString())).stream()
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  private static List<Path> files(Path top) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  /** The release's patches had none. */
  private static String withoutIndexLines(JsonObject summary) {
    byte[] result = Base64.getDecoder().decode(summary.get("resultBase64").getAsString());
    return Bytes.wrap(result).latin1().replaceAll("(?m)^index .*\n", "");
  }
}
