package dev.ddmin.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Unit;
import dev.ddmin.reduce.Strategy.Algorithm;
import dev.ddmin.syntax.Language;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest {
  private static final String PROGRAM =
      "int limit = 3;\n"
          + "int check(int value) {\n"
          + "  /* why */ if (value) { crash(value, limit); }\n"
          + "}\n";

  // The command line adds three checks to each count here.
  @ParameterizedTest
  @ValueSource(ints = {0, 333_333, 618_033, 999_999})
  void findsOneCharacterInAMillion(int position) {
    StringBuilder text = new StringBuilder();
    new Random(1).ints(1_000_000, 0, '~').forEach(c -> text.append((char) c));
    text.setCharAt(position, '~');
    Runs runs = Runs.of("input", text.toString(), t -> t.contains("~"));
    assertThat(runs.result()).isEqualTo("~");
    assertThat(runs.count()).isLessThanOrEqualTo(29);
  }

  @Test
  void findsFarApartLinesOfALog() {
    String log =
        IntStream.range(0, 5000).mapToObj(i -> "request " + i + " done\n").collect(joining());
    Runs runs = Runs.of("a.log", log, t -> t.contains(" 123 ") && t.contains(" 4321 "));
    assertThat(runs.result()).isEqualTo(" 123 4321 ");
    assertThat(runs.count()).isLessThanOrEqualTo(100);
  }

  @Test
  void bisectsANestByCount() {
    Runs runs =
        Runs.of(
            "input",
            "(".repeat(3000) + ")".repeat(3000),
            t -> t.matches("\\({60,}+\\)++") && isBalanced(t));
    assertThat(runs.result()).isEqualTo("(".repeat(60) + ")".repeat(60));
    assertThat(runs.count()).isLessThanOrEqualTo(100);
  }

  @Test
  void survivesWhatBreaksAGrammar() {
    String documents =
        IntStream.range(0, 150).mapToObj(i -> "cat <<E" + i + "\n$(").collect(joining());
    Predicate<String> marked = t -> t.contains("@");
    assertThat(
            Runs.of("a.json", "[".repeat(50_000) + "\"@\"" + "]".repeat(50_000), marked).result())
        .isEqualTo("@\n");
    assertThat(Runs.of("a.yaml", "- ".repeat(900) + "x@\n", marked).result()).isEqualTo("@\n");
    assertThat(Runs.of("a.sh", documents + "echo @", marked).result()).isEqualTo("@\n");
    assertThat(Runs.of("a.c", "int a = f(\"open @ string);\n/* and comment", marked).result())
        .isEqualTo("@\n");
    assertThat(Runs.of("a.html", "<p><a href='@", marked).result()).isEqualTo("@\n");
  }

  @Test
  void endsWhereABlockMustStayButItsBodyNeedNot() {
    assertThat(
            Runs.of(
                    "a.py",
                    "n = 5\nfor x in n:\n    print(x)\n",
                    t -> t.matches("(?s).*for . in .:\\s+\\S.*"))
                .result())
        .isEqualTo("for x in 5:\n  0\n");
    assertThat(
            Runs.of(
                    "a.sh",
                    "for f in a; do echo hi; done\n",
                    t -> t.matches("(?s).*for f.*do [^;]+; done.*"))
                .result())
        .isEqualTo("for f do :; done\n");
  }

  @Test
  void oneTestShowsThatNamesDoNotMatter() {
    String chain =
        IntStream.range(1, 200)
            .mapToObj(i -> "int f" + i + "() { return f" + (i - 1) + "(); }\n")
            .collect(joining());
    assertThat(Runs.of("a.c", chain, t -> t.contains("f150")).count()).isLessThanOrEqualTo(50);
  }

  @Test
  void aScatteredTenthCostsAboutWhatItsEntropyDoes() {
    Random random = new Random(1);
    String lines =
        IntStream.range(0, 2000)
            .mapToObj(i -> random.nextInt(10) == 0 ? "k\n" : "d" + i + "\n")
            .collect(joining());
    long needed = lines.lines().filter("k"::equals).count();
    Runs runs = Runs.of("a.txt", lines, t -> t.lines().filter("k"::equals).count() == needed);
    assertThat(runs.result()).isEqualTo("k\n".repeat((int) needed).strip());
    // The entropy is 938 bits.
    assertThat(runs.count()).isLessThanOrEqualTo(1400);
  }

  @Test
  void aNumberShrinksToItsBoundary() {
    Pattern number = Pattern.compile("n *= *(\\d{1,9})\\s*");
    Predicate<String> large =
        t -> number.matcher(t).results().anyMatch(m -> Long.parseLong(m.group(1)) > 4096);
    assertThat(Runs.of("a.py", "n = 987654\n", large).result()).isEqualTo("n = 4097\n");
  }

  @Test
  void aMoveThatGrowsTheTextStaysOnlyIfMoreGoesAfterIt() {
    // Nothing can go at once: the first argument has to be the sum, and the second be there.
    String text = "a=b+c+d\nf(a,a,a)\n";
    Set<String> steps = Set.of("a=b+c+d f(a,a,a)", "f(b+c+d,b+c+d,b+c+d)", "f(b+c+d,b+c+d,0)");
    Predicate<String> onTheWay = t -> steps.contains(t.strip().replace(" ", "").replace("\n", " "));
    assertThat(Runs.of("a.py", text, onTheWay).result()).isEqualToIgnoringWhitespace(text);
    assertThat(
            Runs.of(
                    "a.py",
                    text,
                    onTheWay.or(t -> t.replace(" ", "").strip().equals("f(b+c+d,0,0)")))
                .result())
        .isEqualTo("f(b+c+d, 0, 0)\n");
  }

  @Test
  void leavesUtf16Valid() {
    String input = new String("\ufeffone\r\ntwo 😀 é\r\n".getBytes(UTF_16LE), ISO_8859_1);
    Runs runs = Runs.of("a.c", input, t -> t.contains("=\330"));
    assertThat(new String(runs.result().getBytes(ISO_8859_1), UTF_16LE)).isEqualTo("😀");
  }

  @Test
  void withoutLayoutNoBlankIsLeftThatCanGo() {
    assertThat(reduce(strategy(false, false, false))).isEqualTo("crash(a");
  }

  @Test
  void aLayoutThatLosesTheFailureIsNotUsed() {
    assertThat(Runs.of("a.c", PROGRAM, t -> t.contains("{ crash")).result()).isEqualTo("{ crash");
  }

  @Test
  void keepsNames() {
    assertThat(reduce(strategy(true, true, false))).isEqualTo("crash(value\n");
  }

  @Test
  void keptNamesAreNotSwappedForShorterOnesOfTheInput() {
    Runs runs =
        Runs.of(
            "a.c",
            "int a;\nstruct box { int size; };\nstruct box { int size; };\n",
            strategy(true, true, false),
            t -> Pattern.compile("(?s)struct (\\w{3}|a) \\{.*struct \\1 \\{").matcher(t).find());
    assertThat(runs.result()).contains("box");
  }

  @Test
  void aNumberThatTheSweepFreesGoesToItsBoundary() {
    Predicate<String> fails =
        t -> {
          Matcher found = Pattern.compile("a(b?)c ?(\\d{6})").matcher(t);
          return found.find()
              && (found.group(1).isEmpty()
                  ? Integer.parseInt(found.group(2)) > 500_000
                  : found.group(2).equals("987654"));
        };
    assertThat(Runs.of("a.txt", "abc 987654", t -> t.contains("c ") && fails.test(t)).result())
        .isEqualTo("ac 500001");
  }

  @Test
  void aLineEndBetweenWordsDoesNotBecomeACarriageReturn() {
    Runs runs =
        Runs.of(
            "a.py",
            "first\r\nsecond\r\n",
            strategy(false, true, false),
            t -> t.matches("(?s).*first\\s+second.*"));
    assertThat(runs.result()).isEqualTo("first\nsecond");
  }

  @Test
  void defaultsThatDoubleWithEachParameterAreNotWrittenOut() {
    String parameters =
        IntStream.range(1, 40)
            .mapToObj(i -> ",p%d=p%d+p%<d".formatted(i, i - 1))
            .collect(joining());
    String text = "function f(p0=1" + parameters + "){return p39}\nconsole.log(f());\n";
    assertThat(Runs.of("a.js", text, t -> t.contains("p39")).result()).isEqualTo("p39\n");
  }

  @Test
  void keepsSyntax() {
    assertThat(reduce(strategy(true, false, true))).isEqualTo("t (a) {\n  crash(a);\n}\n");
  }

  @Test
  void keepsMatchingTextWithoutAskingAboutIt() {
    Strategy keeping = strategy(true, false, false, Pattern.compile("/\\*.*\\*/"));
    Runs runs =
        Runs.of(
            "a.c",
            PROGRAM,
            keeping,
            text -> {
              assertThat(text.contains("crash") ? text : "/* why */").contains("/* why */");
              return text.contains("crash");
            });
    assertThat(runs.result()).isEqualTo("/* why */ crash\n");
  }

  @Property(seed = "1", tries = 300)
  void anyInputEndsOneMinimalUnderAnyOracle(
      @ForAll("soup") String input, @ForAll int seed, @ForAll("strategies") Strategy strategy) {
    Runs runs = Runs.of("input", input, strategy, arbitrary(input, seed));
    if (!strategy.by().isEmpty() || strategy.algorithm() == Algorithm.DDMIN) {
      assertThat(input).containsSubsequence(runs.result().split(""));
    }
  }

  @Property(seed = "1", tries = 20)
  void brokenCodeEndsOneMinimalInEveryLanguage(
      @ForAll("soup") String input, @ForAll int seed, @ForAll("languages") Language language) {
    Strategy strategy =
        new Strategy(
            Algorithm.AUTO, List.of(), Optional.of(language), true, false, false, List.of());
    assertThat(Runs.of("input", input, strategy, arbitrary(input, seed)).result()).isNotEmpty();
  }

  @Provide
  Arbitrary<String> soup() {
    return Arbitraries.of(
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "<a>",
            "</a>",
            "\"",
            "'",
            "/*",
            "*/",
            "#",
            ",",
            ";",
            " = ",
            ".",
            "\n",
            "\r\n",
            "  ",
            "a",
            "f(x)",
            "int b;",
            "if ",
            "12",
            "\303\251",
            "\351")
        .list()
        .ofMinSize(1)
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Provide
  Arbitrary<Strategy> strategies() {
    return Arbitraries.of(
        new Strategy(
            Algorithm.AUTO, List.of(), Optional.of(Language.NONE), true, false, false, List.of()),
        new Strategy(Algorithm.DDMIN, List.of()),
        new Strategy(Algorithm.AUTO, List.of(Unit.TOKEN, Unit.LINE)),
        new Strategy(Algorithm.AUTO, List.of(Unit.BYTE)));
  }

  @Provide
  Arbitrary<Language> languages() {
    return Arbitraries.of(Language.NAMES).map(Language::named);
  }

  private static Predicate<String> arbitrary(String input, int seed) {
    return t ->
        t.equals(input) || (!t.isEmpty() && new Random(31L * t.hashCode() + seed).nextInt(6) == 0);
  }

  private static String reduce(Strategy strategy) {
    return Runs.of("a.c", PROGRAM, strategy, Pattern.compile("crash\\((?!int)[a-z]").asPredicate())
        .result();
  }

  private static Strategy strategy(boolean format, boolean names, boolean syntax, Pattern... keep) {
    return new Strategy(
        Algorithm.AUTO, List.of(), Optional.empty(), format, names, syntax, List.of(keep));
  }

  private static boolean isBalanced(String text) {
    return 2 * text.replace("(", "").length() == text.length();
  }
}
