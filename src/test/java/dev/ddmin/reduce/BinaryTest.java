package dev.ddmin.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Observation;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.BinaryFormats.Format;
import dev.ddmin.reduce.Strategy.Algorithm;
import dev.ddmin.reduce.search.Reduced;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryTest {
  private static final String RECORDS = "\211BF\0\1\3abc\2\2de\3\4fghi\4\1j";

  // Each size is the magic and one record with the least that fails.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          8-bit lengths, strict        |  8
          16-bit little-endian         |  9
          16-bit big-endian, strict    | 10
          32-bit little-endian, strict | 14
          32-bit big-endian            | 11
          total size as in RIFF        | 22
          records of 12 bytes          | 16
          """)
  void leavesOneShortRecord(String name, int size) {
    Runs runs = BinaryFormats.named(name).reduce(1);
    assertThat(runs.result()).hasSize(size);
    assertThat(runs.count()).isLessThanOrEqualTo(120);
  }

  @Test
  void shortensTheLengthsAroundANestedRecord() {
    Format format = BinaryFormats.named("nested, 16-bit, strict");
    String box = BinaryFormats.MAGIC + "\360\0";
    String input = box + "\23" + "\1\0\3abc" + "\367\0\4x\336\255y" + "\2\0\3def";
    Runs runs =
        Runs.of(
            "crash",
            input,
            format.fails().and(data -> data.startsWith(box) && !data.startsWith(box + "\0")));
    assertThat(runs.result()).isEqualTo(box + "\5" + "\367\0\2\336\255");
  }

  @Test
  void shortensAnOverflowToTheLeastThatOverflows() {
    String head = BinaryFormats.MAGIC + "\1";
    Runs runs =
        Runs.of(
            "crash",
            head + "\24" + "\377".repeat(20),
            data ->
                data.startsWith(head) && data.length() > 14 && data.charAt(5) == data.length() - 6);
    assertThat(runs.result()).isEqualTo(head + "\11" + "\0".repeat(9));
  }

  @Test
  void wrongGuessesAreRationed() {
    String input = smallNumbers(new Random(1), 300);
    String needed = input.substring(100, 200);
    Runs runs = Runs.of("crash", input, data -> data.contains(needed));
    assertThat(runs.result()).isEqualTo(needed);
    assertThat(runs.count()).isLessThanOrEqualTo(350);
  }

  @Test
  void onlyTheDefaultStrategyOnBinaryDataLooksForRecords() {
    assertThat(steps("crash", RECORDS, Runs.DEFAULT)).contains("prefix", "record", "payload");
    assertThat(
            List.of(
                steps("a.c", RECORDS, Runs.DEFAULT),
                steps("crash", RECORDS, new Strategy(Algorithm.DDMIN, List.of())),
                steps("crash", RECORDS, new Strategy(Algorithm.AUTO, List.of(Unit.BYTE))),
                steps("log", "\033[1mone\033[0m\r\n\tt\bt\f", Runs.DEFAULT),
                steps("log", "a stray \0 in text", Runs.DEFAULT),
                steps("log", "d\351j\340 \351t\351", Runs.DEFAULT),
                steps("log", "o\0n\0e\0 \0t\0w\0o\0", Runs.DEFAULT)))
        .allSatisfy(steps -> assertThat(steps).doesNotContain("prefix", "record", "payload"));
  }

  @Property(seed = "1", tries = 100)
  void anyDataEndsOneMinimalUnderAnyOracle(@ForAll int seed) {
    Random random = new Random(seed);
    String input = smallNumbers(random, 2 + random.nextInt(60));
    Runs runs =
        Runs.of(
            "crash",
            input,
            data ->
                data.equals(input)
                    || (!data.isEmpty()
                        && new Random(31L * data.hashCode() + seed).nextInt(12) == 0));
    assertThat(runs.result()).isNotEmpty();
  }

  /** Nearly every one of them could be a length. */
  private static String smallNumbers(Random random, int count) {
    StringBuilder data = new StringBuilder();
    random.ints(count, 0, 8).forEach(number -> data.append((char) number));
    return data.toString();
  }

  /** The steps that ask when nothing can go. */
  private static Set<String> steps(String name, String input, Strategy strategy) {
    Set<String> steps = new HashSet<>();
    try (Reduction reduction = new Reduction(name, Bytes.ofLatin1(input), strategy, notice -> {})) {
      Search<Bytes, Reduced> search = reduction.search();
      while (search instanceof Search.Ask<Bytes, Reduced> ask) {
        steps.add(ask.step());
        search = ask.next().apply(new Observation(Outcome.PASS));
      }
    }
    return steps;
  }
}
