package dev.ddmin.report.live;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Arguments;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.process.Terminal.Size;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class PanelTest {
  private static final TerminalStyle PLAIN = new TerminalStyle(true, false, true);
  private static final Size ROOM = new Size(23, 79);
  private static final Bytes ORIGINAL = Bytes.utf8("x".repeat(10_000));

  private final Panel panel = new Panel();

  @Test
  void aReductionShowsItsCourseAndItsText() {
    record(1, ProgressSnapshot.of(ORIGINAL, ORIGINAL));
    record(2, ProgressSnapshot.of(ORIGINAL.slice(0, 3000), ORIGINAL));
    assertThat(shown()).doesNotContain("│");
    record(3, ProgressSnapshot.of(Bytes.utf8("a\tb\r\n\033c\r"), ORIGINAL));
    record(8, ProgressSnapshot.of(Bytes.utf8("a\tb\r\n\033c\r"), ORIGINAL));
    assertThat(shown())
        .isEqualTo(
            """
              8 bytes · under 0.1% of 10,000
              ██▆
              ███▄▄
              160 runs at 20/s · 3 cache hits · 1 timeout
              8 s · last gain 5 s ago · pass: hoist

              │ a   b
              │ \\x1bc\\r
            """);
  }

  @Test
  void binaryShowsAsHex() {
    record(1, ProgressSnapshot.of(Bytes.ofLatin1("a\0\u00ff"), ORIGINAL));
    assertThat(shown()).containsPattern("│ 00000000: 6100 ff +a\\.\\.\n");
  }

  @Test
  void wideCharactersTakeTwoCellsAndCombiningOnesNone() {
    List<Line> lines = Line.of(Line.Style.PLAIN, "e\u0301日本語").wrap(4);
    assertThat(lines).map(line -> line.render(PLAIN)).containsExactly("e\u0301日", "本語");
  }

  @Test
  void anIsolationShowsItsDifference() {
    Bytes passing = Bytes.utf8("one\nx = 1\ntwo\n");
    record(
        1, ProgressSnapshot.between(new Difference<>(passing, Bytes.utf8("one\nx = 200\ntwo\n"))));
    assertThat(shown())
        .contains("differ within 3 bytes · 14 pass, 16 fail", "│ -x = 1\n  │ +x = 200\n");
  }

  @Test
  void treesPatchesAndArgumentsHaveTheirOwnTerms() {
    record(1, ProgressSnapshot.of(tree("old\n"), tree("older\n")));
    assertThat(shown()).contains("4 bytes in 1 file", "│ a.c\n  │   old\n");
    Patch patch = Patch.between(tree("old\n"), tree("new\n"), Unit.LINE);
    record(2, ProgressSnapshot.of(patch, patch));
    assertThat(shown()).contains("bytes of changes", "│ a.c\n  │ -old\n  │ +new\n");
    record(
        3, ProgressSnapshot.of(Arguments.parse("-O2 'a b'"), Arguments.parse("-g -c -O2 'a b'")));
    assertThat(shown()).contains("2 arguments · 50.0% of 4", "│ -O2 'a b'\n");
  }

  @Test
  void aBisectionShowsWhereTheCulpritMayBe() {
    record(1, ProgressSnapshot.among(new double[] {0, 0.01, 0.64, 0.32, 0.03}));
    assertThat(shown())
        .contains("2 suspects among 4 commits · the likeliest at 64.0%")
        .containsPattern("\n {19}█{12}\n  good ▁{12}█{24}▁{12} bad\n");
  }

  @Test
  void plainLinesComeThreeTimesAMinute() {
    List<String> lines = new ArrayList<>();
    for (int second = 1; second <= 600; second++) {
      record(second, ProgressSnapshot.of(ORIGINAL.slice(0, 5000), ORIGINAL));
      panel.plainLine().ifPresent(lines::add);
    }
    assertThat(lines)
        .hasSize(30)
        .startsWith(
            "5,000 bytes, 50.0% of 10,000; 400 runs at 20/s, 3 cache hits, 1 timeout; 20 s, last"
                + " gain 19 s ago, pass: hoist");
  }

  @Test
  void theLookFollowsTheEnvironment() {
    assertThat(TerminalStyle.of(Map.of())).isEqualTo(new TerminalStyle(false, true, false));
    assertThat(
            TerminalStyle.of(
                Map.of("TERM", "xterm", "NO_COLOR", "", "LC_ALL", "", "LANG", "de_DE.utf8")))
        .isEqualTo(new TerminalStyle(true, true, true));
    assertThat(
            TerminalStyle.of(
                Map.of("TERM", "dumb", "NO_COLOR", "1", "LC_ALL", "C", "LANG", "C.UTF-8")))
        .isEqualTo(new TerminalStyle(false, false, false));
  }

  @Property(tries = 300, seed = "7")
  void anyTextStaysInAnyRoomAndActsOnNothing(
      @ForAll @StringLength(max = 60) String text,
      @ForAll @IntRange(max = 30) int rows,
      @ForAll @IntRange(max = 90) int columns,
      @ForAll boolean unicode) {
    Panel fresh = new Panel();
    ProgressSnapshot snapshot = ProgressSnapshot.of(Bytes.utf8(text), ORIGINAL);
    fresh.record(new Panel.Moment(Duration.ofSeconds(1), snapshot, "hoist", 1, 0, 0));
    TerminalStyle look = new TerminalStyle(true, false, unicode);
    assertThat(fresh.lines(new Size(rows, columns), look))
        .hasSizeLessThanOrEqualTo(rows)
        .allMatch(line -> line.width() <= columns)
        .allMatch(line -> line.render(look).matches(unicode ? "[^\\p{Cc}\\p{Cf}]*" : "[ -~]*"));
  }

  private void record(int second, ProgressSnapshot snapshot) {
    panel.record(
        new Panel.Moment(Duration.ofSeconds(second), snapshot, "hoist", 20L * second, 3, 1));
  }

  private String shown() {
    return panel.lines(ROOM, PLAIN).stream()
        .map(line -> line.render(PLAIN).stripTrailing() + "\n")
        .collect(joining());
  }

  private static FileTree tree(String text) {
    FileTree.Entry file = new FileTree.Entry(FileTree.Kind.FILE, 0644, Bytes.utf8(text));
    return new FileTree(new TreeMap<>(Map.of("a.c", file)));
  }
}
