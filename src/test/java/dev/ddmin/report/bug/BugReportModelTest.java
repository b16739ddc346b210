package dev.ddmin.report.bug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.report.bug.BugReportModel.Section;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BugReportModelTest {
  private final BugReportModel dossier = new BugReportModel(List.of("/home/me/", "/", ""), false);

  @Provide
  Arbitrary<String> markup() {
    return Arbitraries.of("`", "```", "~~~", "\n", " ", "# ", "<b>", "</pre>", "*", "[a](b)", "é")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(tries = 300, seed = "3")
  void markdownGivesNamesAndContentsBackAsCode(
      @ForAll("markup") String name, @ForAll("markup") String content) {
    BugReportModel fresh = new BugReportModel(List.of(), true);
    fresh.file(Section.RESULT, name + "x" + name, "", Bytes.utf8(content + "\n"));
    assertThat(code(fresh))
        .containsExactly((name + "x" + name).replace("\n", "\\n"), content + "\n");
  }

  @Property(tries = 300, seed = "4")
  void aPageShowsAnyBytesWithoutControlCharactersOrTagsOfTheirs(
      @ForAll byte[] passing, @ForAll byte[] failing, @ForAll("markup") String text) {
    BugReportModel fresh = new BugReportModel(List.of(), true);
    Bytes mixed = Bytes.ofLatin1(text.repeat(60) + Bytes.wrap(failing).latin1(0, failing.length));
    fresh.difference(text, new Difference<>(Bytes.wrap(passing), mixed));
    fresh.survivors(text, List.of(mixed, Bytes.wrap(failing)));
    fresh.file(Section.RESULT, text, "", mixed);
    String page = fresh.toHtml().toString();
    assertThat(page).doesNotContain("<b>").doesNotContainPattern("[\\p{Cc}&&[^\n\t]]");
    assertThat(page.split("</pre>")).hasSameSizeAs(page.split("<pre>"));
  }

  @Test
  void textThatNeedsEscapesIsAlsoDumped() {
    dossier.file(Section.RESULT, "a", "", Bytes.ofLatin1("caf\351 \033[2J\r\n"));
    assertThat(code(dossier))
        .containsExactly(
            "a",
            "caf\\xe9 \\x1b[2J\\r\n",
            "a",
            "00000000: 6361 66e9 201b 5b32 4a0d 0a              caf. .[2J..\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\0"})
  void anIsolatedChangeComesWithItsContextAlone(String end) {
    String far = ("secret" + end).repeat(50);
    String near = ("a line close to it" + end).repeat(3);
    dossier.isolated(
        "a",
        new Difference<>(
            Bytes.utf8(far + near + near + far),
            Bytes.utf8(far + near + "bug" + end + near + far)));
    assertThat(dossier.toHtml().toString() + dossier.toMarkdown())
        .contains("bug")
        .doesNotContain("secr", "cret");
  }

  @Test
  void theOutputOfAnIsolationQuotesOnlyWhatIsShown() {
    String rest = "secret = 1\n" + "near = 2\n".repeat(3);
    dossier.isolated("a", new Difference<>(Bytes.utf8(rest), Bytes.utf8(rest + "bug = 3\n")));
    dossier.output("", "", "1 | secret = 1\n5 | bug = 3\n");
    assertThat(code(dossier)).contains("1 | [a line of the input]\n5 | bug = 3\n");
  }

  @Test
  void aFileOfOneLongLineIsNotAllContext() {
    String far = "\"secret\", ".repeat(50);
    String near = "\"near\", ".repeat(8);
    String text = "[" + far + near + "%d, " + near + far + "0]";
    dossier.isolated(
        "a", new Difference<>(Bytes.utf8(text.formatted(12)), Bytes.utf8(text.formatted(34))));
    assertThat(dossier.toHtml().toString() + dossier.toMarkdown())
        .contains("34", "near")
        .doesNotContain("secr", "cret");
  }

  @Test
  void theOutputOfAnIsolationHasNoSettingThatIsNotShown() {
    String rest = "key: 'hunter22'\na: 1\nb: 1\nhost: example\n";
    dossier.isolated(
        "a.yml", new Difference<>(Bytes.utf8(rest), Bytes.utf8(rest + "size: broken\n")));
    dossier.output("", "", "{key=hunter22, host=example, size=broken}");
    assertThat(code(dossier).toString())
        .contains("{key=[a value of the input], host=example, size=broken}");
  }

  @Test
  void aResultThatFitsIsWhole() {
    dossier.file(Section.RESULT, "a", "", Bytes.utf8("line\n".repeat(7000)));
    assertThat(code(dossier)).containsExactly("a", "line\n".repeat(7000));
  }

  @Test
  void markdownFitsAnIssueHoweverMuchThereIs() {
    for (int i = 0; i < 30; i++) {
      dossier.file(
          Section.RESULT, "f" + i, "", Bytes.utf8("line\r\n".repeat(i % 2 == 0 ? 1400 : 99_999)));
    }
    dossier.text(Section.OUTPUT, "", "", "", "first\n" + "more\n".repeat(99_999) + "last\n");
    assertThat(dossier.toMarkdown().toString())
        .hasSizeLessThan(65_536)
        .contains("first\n", "last\n");
  }

  @ParameterizedTest
  @CsvSource({
    "/home/me, ~",
    "in /home/me/a.c:1, in ~/a.c:1",
    "-I/home/me/include, -I~/include",
    "file:///home/me., file://~.",
    "/home/mesa /home/me.old, /home/mesa /home/me.old",
    "/mnt/home/me, /mnt/home/me"
  })
  void theHomeDirectoryIsATilde(String text, String shown) {
    dossier.failure(text);
    dossier.text(Section.OUTPUT, text, "", "", text);
    dossier.quote("Command", text);
    assertThat(code(dossier)).containsExactly(shown, shown, shown + "\n", shown);
  }

  /** The code spans and blocks, as a CommonMark parser reads them. */
  private static List<String> code(BugReportModel dossier) {
    List<String> found = new ArrayList<>();
    Parser.builder()
        .build()
        .parse(dossier.toMarkdown().toString())
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(Code code) {
                found.add(code.getLiteral());
              }

              @Override
              public void visit(FencedCodeBlock block) {
                found.add(block.getLiteral());
              }
            });
    return found;
  }
}
