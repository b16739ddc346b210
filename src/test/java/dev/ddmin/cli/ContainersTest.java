package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.ddmin.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real tools make the containers, and read each candidate. */
class ContainersTest extends InProcess {
  private static final String JSON = "{\"a\": [1, 2, {\"bug\": true}], \"b\": \"text\"}\n";

  @ParameterizedTest
  @CsvSource({"gzip, gz", "bzip2, bz2", "xz, xz"})
  void aCompressedFileEndsAsThePlainOneInOneRunMore(String tool, String extension)
      throws Exception {
    Tools.require(tool);
    give("c.json", JSON);
    shell(tool + " -k c.json");
    String test = " <\"$1\" | grep -q \"bug.: *true\"' ";
    JsonObject plain = ok("ddmin -j1 --json - --oracle 'cat" + test + "c.json").json();
    JsonObject packed =
        ok("ddmin -j1 --json - --oracle '" + tool + " -d" + test + "c.json." + extension).json();
    String result = "c.json.min." + extension;
    assertThat(shell(tool + " -d <" + result)).isEqualTo(read("c.min.json"));
    assertThat(packed.get("runs").getAsInt()).isLessThanOrEqualTo(plain.get("runs").getAsInt() + 2);
    assertThat(packed.get("resultBytes").getAsInt()).isEqualTo(read(result).length());
  }

  @Test
  void nestedArchivesAreReducedToTheOneMember() throws Exception {
    Tools.require("zip");
    Tools.require("unzip");
    give("c.json", JSON);
    give("other.txt", NUMBERS);
    shell(
        "mkdir d; gzip -k c.json; zip -q d/in.jar other.txt c.json.gz; ln -s nowhere link;"
            + " tar czf all.tgz link d other.txt");
    String unpack = "tar xzf \"$1\" d/in.jar && unzip -p d/in.jar c.json.gz | gzip -d";
    ok("ddmin --oracle '" + unpack + " | grep -q bug' all.tgz");
    assertThat(shell("tar tf all.min.tgz")).isEqualTo("d/\nd/in.jar\n");
    assertThat(shell("set all.min.tgz; " + unpack + "; echo; unzip -Z1 d/in.jar"))
        .isEqualToIgnoringWhitespace("bug c.json.gz");
  }

  @Test
  void itIsBytesIfPackingLosesTheFailureOrIfAskedOrDamaged() throws Exception {
    shell("{ echo one | gzip; echo two | gzip; } >two.gz; head -c 15 two.gz >cut.gz");
    String twoStreams = "--oracle 'od -An -v -tx1 -w99 \"$1\" | grep -q \"1f 8b.* 1f 8b\"' ";
    Result lost = ok("ddmin -o - " + twoStreams + "two.gz");
    assertThat(lost.err()).contains("as bytes", "packed again");
    assertThat(lost.out()).isEqualTo("\037\213\037\213");
    String any = " -o - --oracle 'test -s \"$1\"' ";
    assertThat(ok("ddmin" + any + "cut.gz").err()).contains("as bytes");
    assertThat(ok("ddmin --language none" + any + "two.gz").out()).hasSize(1);
    assertThat(ok("ddmin --by byte" + any + "two.gz").out()).hasSize(1);
  }

  @Test
  void aSearchResumesAndItsDiffIsOfTheContents() throws Exception {
    give("n", NUMBERS);
    shell("gzip -k n");
    String command = "ddmin -j1 --oracle 'gzip -d <\"$1\" | grep -q 177' n.gz ";
    assertThat(sh(command + "--max-runs 8").err()).contains("stopped at the budget");
    assertThat(ok(command + "--resume --diff d").err())
        .contains("resuming")
        .doesNotContain("kept as");
    assertThat(shell("gzip -d <n.min.gz")).isEqualTo("177");
    assertThat(read("d")).contains("\n+177");
  }

  private String shell(String code) {
    Tools.Result result = Tools.run("", "sh", "-ec", "cd \"$0\"; " + code, work.toString());
    assertThat(result.status()).as(result.output()).isZero();
    return result.output();
  }
}
