package dev.ddmin.reduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.data.DataTable;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BrokenDataTest {
  private static final List<String> NAMES = List.of("a.csv", "a.txt", "a.md");
  private static final List<String> PIECES =
      List.of(
          ("2|3|4|08|a|3:abc|5\r\n"
                  + "|1 2|a,b|a,b|,|;|\t|\n"
                  + "|\n"
                  + "|\n"
                  + "|\r\n"
                  + "|\"|'|[|]|{|}|{\"k\":1}|(|)| |\303\251|\357\273\277|insert into t"
                  + " values(1,2)|create table t(a,b)|copy t from stdin;\n"
                  + "|```csv\n"
                  + "|> ```\n"
                  + "|```\n"
                  + "")
              .split("\\|"));

  /** {@link Runs} checks that the result fails, is no longer, and is minimal. */
  @Property(seed = "1", tries = 60)
  void anyScrapsOfTablesCountsAndBlocksEndOneMinimal(@ForAll long seed) {
    Random random = new Random(seed);
    String input = scraps(random);
    Runs runs =
        Runs.of(
            NAMES.get(random.nextInt(NAMES.size())),
            input,
            t ->
                t.equals(input)
                    || (!t.isEmpty() && new Random(31L * t.hashCode() + seed).nextInt(12) == 0));
    assertThat(runs.result()).isNotEmpty();
  }

  @Property(seed = "1", tries = 2000)
  void theRowsAndCellsOfAnyTextLieWithinIt(@ForAll long seed) {
    Bytes text = Bytes.ofLatin1(scraps(new Random(seed)));
    for (String language : List.of("csv", "json", "sql")) {
      DataTable.read(text, Encoding.UTF_8, Language.named(language))
          .ifPresent(
              table -> {
                BitSet gone = new BitSet();
                table.rows().forEach(rows -> rows.mark(row -> false, gone));
                table.cells().accept(cells -> cells.mark(column -> false, gone));
                assertThat(gone.length()).isLessThanOrEqualTo(text.length());
              });
    }
  }

  private static String scraps(Random random) {
    return random
        .ints(1 + random.nextInt(30), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }
}
