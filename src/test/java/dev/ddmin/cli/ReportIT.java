package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import java.awt.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportIT extends Sandbox {
  private static final String HOSTILE =
      "</pre></script><script>document.title='ran'</script><img src=x>```";

  @Test
  void markdownTellsAStrangerAllOfItAndNothingOfTheMachine() throws Exception {
    give("in.txt", NUMBERS);
    give(
        "prog", "#!/bin/sh\n! grep -q 42 \"$1\" || { echo \"panic: $1 in $HOME/lib\"; exit 3; }\n");
    ok("chmod +x prog; HOME=$WORK SECRET=hunter2 ddmin --report bug.md in.txt -- ./prog {}");
    assertThat(read("bug.md"))
        .startsWith("## A reduced test case\n")
        .contains(
            "`in.txt` (no final newline):\n\n```txt\n42\n```",
            "```sh\n./prog in.txt\n```",
            "Output, and then exit 3:\n\n```text\npanic: in.txt in ~/lib\n```",
            "\n+42\n",
            "`prog`:\n\n```\n#!/bin/sh\n",
            "- **Size:** 692 bytes -> 2 bytes\n- **Minimality:** 1-minimal by line, token, char\n",
            "- **Command:** `ddmin --report bug.md in.txt -- ./prog '{}'`",
            System.getProperty("os.version"))
        .containsPattern("Cost:\\*\\* \\d+ runs")
        .doesNotContain(root.toString(), "hunter2");
  }

  @Test
  void theCommandsReproduceTheFailureFromTheHexDump() throws Exception {
    give("in put", "\1\2\0\377\376\3".repeat(9));
    ok(
        """
        ddmin -q --report bug.md --setup 'cp "$1" built' --oracle 'od -An -tx1 | grep -q "00 ff" && test -f built' 'in put'
        """);
    String report = read("bug.md");
    assertThat(report)
        .contains("00000000: 00ff                                     ..\n", "\n+00000000: 00ff ");
    give("commands", report.replaceFirst("(?s).*?```sh\n(.*?)```.*", "$1"));
    ok("mkdir elsewhere; cd elsewhere; printf '\\0\\377' >'in put'; sh -e ../commands");
    assertThat(sh("cd elsewhere; printf x >'in put'; sh -e ../commands").status()).isOne();
  }

  @Test
  void pastedCommandsGetStandardInputAndLeaveTheReadersShellAlone() throws Exception {
    give("t", NUMBERS);
    give(
        "check.sh",
        "cat \"$(dirname \"$0\")/words\" >/dev/null; awk '$1 == 42 {f = 1} END {exit !f}' b/t -");
    give("words", "private");
    give("key", "private");
    ok(
        "ddmin -q --report bug.md --with key --setup 'mkdir b && cd b && cat >t; exit 0' --oracle"
            + " check.sh t");
    String report = read("bug.md");
    assertThat(report)
        .contains("`check.sh`", "not in this report:\n\n```text\nkey\nwords\n```")
        .doesNotContain("private");
    give("commands", report.replaceFirst("(?s).*?```sh\n(.*?)```.*", "$1") + "echo done");
    assertThat(
            ok("mkdir elsewhere; cp check.sh words elsewhere; cd elsewhere; echo 42 >t; sh -e"
                    + " ../commands")
                .out())
        .isEqualTo("done\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"md", "html"})
  void aReportHasNothingOfTheInputButTheResult(String format) throws Exception {
    ok("mkdir p; (seq -f secret%g 40; echo bug) >p/in");
    give("t", "grep -q bug \"$1\" || { [ $(wc -l <\"$1\") -gt 9 ] && exit 1; exit 125; }");
    ok("ddmin -j1 --by line --report a." + format + " --oracle t p/in; rm p/in.min");
    ok("ddmin --by line --report b." + format + " --match bug p -- cat p/in");
    assertThat(read("a." + format) + read("b." + format)).contains("bug").doesNotContain("secret");
  }

  @Test
  void aDirectoryIsListedFileByFile() throws Exception {
    ok(
        """
        mkdir -p p/src p/out; seq 50 >p/src/a.c; seq 51 99 >p/b.h; seq 5 >p/idle
        ddmin -q --report bug.md --oracle 'grep -q 17 src/a.c && grep -q 71 b.h && test -d out' p
        """);
    assertThat(read("bug.md"))
        .contains("`b.h`", "`out/` (a directory; empty)", "```h\n71\n", "`src/a.c`", "```c\n17\n")
        .doesNotContain("idle");
  }

  @Test
  void argsShowsTheCommandWithTheArgumentsFound() throws Exception {
    give("options", "-a -b 'c d' -e");
    give("prog", "case \"$*\" in *'c d'*) echo 'panic: bad' && exit 4;; esac");
    ok("ddmin args -q --report bug.md options -- sh prog");
    assertThat(read("bug.md"))
        .contains(
            "arguments that cause the failure", "```sh\n'c d'\n```", "```sh\nsh prog 'c d'\n```")
        .contains("panic: bad", "4 arguments -> 1");
  }

  @Test
  void aBrowserShowsThePageAsTextInLightAndDark() throws Exception {
    String chromium = Tools.require("chromium").toString();
    give("<img src=y>.txt", NUMBERS + HOSTILE + "\n" + NUMBERS);
    give("prog", "! grep script || { printf '\\033[2Jpanic: <img src=z>'; exit 3; }");
    ok("ddmin -q --report bug.html --report-original --by line ./*.txt -- sh \"$WORK/prog\"");
    String page =
        ok("""
        browse() {
          HOME=$WORK TMPDIR=$WORK %s --headless $([ "$(id -u)" != 0 ] || echo --no-sandbox) --disable-gpu \\
            --disable-quic --no-first-run --disable-background-networking --disable-sync \\
            --disable-component-update --user-data-dir=profile "$@" "file://$WORK/bug.html"
        }
        browse --dump-dom --screenshot=light.png
        browse --screenshot=dark.png --blink-settings=preferredColorScheme=0
        """
                .formatted(chromium))
            .out();
    String shown = HOSTILE.replace("<", "&lt;").replace(">", "&gt;");
    assertThat(page)
        .contains("<title>A reduced test case</title>", "<code>&lt;img src=y&gt;.txt</code>")
        .contains("200\n<mark>" + shown + "</mark>\n1\n", "<summary>198 lines</summary>")
        .contains(
            "\\x1b[2Jpanic: &lt;img src=z&gt;",
            "<figure class=\"pass\">",
            "<figure class=\"fail\">")
        .containsPattern("fail: \\d+ runs")
        .doesNotContain("<script", "<img", "\033", "http:", "https:", "url(");
    assertThat(corner("light.png").getRed()).isGreaterThan(200);
    assertThat(corner("dark.png").getRed()).isLessThan(50);
  }

  private Color corner(String picture) throws Exception {
    return new Color(ImageIO.read(work.resolve(picture).toFile()).getRGB(0, 0));
  }
}
