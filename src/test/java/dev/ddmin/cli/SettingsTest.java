package dev.ddmin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.process.Shell;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Isolation between two settings files. */
class SettingsTest extends InProcess {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json       | '"k%d": %d' | ,
          yaml       | 'k%d: %d'   | ''
          toml       | k%d = %d    | ''
          ini        | k%d = %d    | ''
          properties | k%d=%d      | ''
          env        | k%d=%d      | ''
          """)
  void oneOfTwoThousandShuffledKeysThatHaveAllChangedTakesFewRuns(
      String extension, String line, String comma) throws Exception {
    for (int side = 1; side <= 2; side++) {
      List<String> lines = new ArrayList<>();
      for (int key = 0; key < 2000; key++) {
        lines.add(line.formatted(key, side));
      }
      Collections.shuffle(lines, new Random(side));
      String text = lines.stream().collect(joining(comma + "\n", "", "\n"));
      give(side + "." + extension, comma.isEmpty() ? text : "{\n" + text + "}\n");
    }
    Result result = isolate("1." + extension, "2." + extension, "grep -q 'k1234[^0-9]*2'");
    assertThat(result.err()).contains("ddmin: k1234: 1 -> 2\n", "1-minimal by key");
    assertThat(result.json().get("keys"))
        .hasToString("[{\"path\":\"k1234\",\"passing\":\"1\",\"failing\":\"2\"}]");
    assertThat(result.json().get("runs").getAsInt()).isLessThanOrEqualTo(25);
    assertThat(read("2.pass." + extension)).isEqualTo(read("1." + extension));
  }

  @Test
  void aKeyIsFoundWithinAnAddedSection() throws Exception {
    give("a.ini", "[a]\nx = 1\n");
    give("b.ini", "[b]\np = 1\nq = 0\nr = 1\n[a]\nx = 2\n");
    Result result = isolate("a.ini", "b.ini", "grep -q 'q = 0'");
    assertThat(result.err()).contains("b.q: (absent) -> 0\n");
    assertThat(result.out()).contains("\"passing\":null");
    assertThat(read("b.fail.ini")).isEqualTo("[b]\nq = 0\n[a]\nx = 1\n");
  }

  @Test
  void jsonIsKnownUnderAnyName() throws Exception {
    give("a", "{\"min\": 1, \"max\": 10}");
    give("b", "{\"max\": 10, \"min\": 20}");
    assertThat(isolate("a", "b", "grep -q 20").err()).contains("min: 1 -> 20\n");
  }

  @Test
  void anAliasIsNeverTestedWithoutItsAnchor() throws Exception {
    give("a.yaml", "use: 1\nother: 1\nbase:\n  n: 1\n");
    give("b.yaml", "base: &b\n  n: 1\nother: 2\nuse: *b\n");
    String test =
        "grep -q '[*]b' $1 && { grep -m1 '[&*]b' $1 | grep -q '&' || touch $WORK/dangling; }";
    assertThat(isolate("a.yaml", "b.yaml", test).err()).contains("use: 1 -> *b\n");
    assertThat(work.resolve("dangling")).doesNotExist();
  }

  @Test
  void theOrderIsBlamedIfNoValueIs() throws Exception {
    give("a.env", "A=1\nB=$A\nC=1\nD=1\n");
    give("b.env", "B=$A\nD=1\nC=2\nA=1\n");
    Result result = isolate("a.env", "b.env", ". \"$1\"; [ -z \"$B\" ]");
    assertThat(result.err()).containsPattern("ddmin: [AB]: moved\n");
  }

  @Test
  void theTextIsBlamedIfNoKeyIs() throws Exception {
    give("a.json", "{\"min\": 1, \"max\": 10}");
    give("b.json", "{\"max\": 30, \"min\": 1,}");
    Result result = isolate("a.json", "b.json", "! jq .");
    assertThat(result.err()).contains("no key is to blame");
    assertThat(result.json().getAsJsonArray("keys")).isEmpty();
    assertThat(read("b.fail.json").replace(",}", "}")).isEqualTo(read("b.pass.json"));
  }

  @Test
  void whatDoesNotParseOrIsAskedForByUnitsIsText() throws Exception {
    give("a.toml", "a = 1\nb = 10\n");
    give("b.toml", "a = 2\nb = x0\n");
    give("c.toml", "a = 2\nb = 20\n");
    Result broken = isolate("a.toml", "b.toml", "grep -q x");
    assertThat(broken.err()).contains("b.toml cannot be read as TOML: line 2", "by char");
    assertThat(broken.json().has("keys")).isFalse();
    assertThat(isolate("a.toml --by line", "c.toml", "grep -q 20").json().has("keys")).isFalse();
  }

  @Test
  void aStoppedSearchNamesWhatIsLeftAndGoesOn() throws Exception {
    give("a.env", NUMBERS.replaceAll("(\\d+)", "K$1=a"));
    give("b.env", NUMBERS.replaceAll("(\\d+)", "K$1=b"));
    assertThat(isolate("a.env --max-runs 7", "b.env", "grep -q K142=b").err())
        .contains("more keys", "stopped at the budget");
    assertThat(isolate("a.env --resume -j2", "b.env", "grep -q K142=b").err())
        .contains("K142: a -> b\n");
  }

  private Result isolate(String passing, String failing, String test) throws Exception {
    String oracle = " --oracle " + Shell.quote(test);
    String jobs = passing.contains("-j") ? "" : " -j1";
    return ok("ddmin isolate --json - --passing " + passing + " " + failing + jobs + oracle);
  }
}
