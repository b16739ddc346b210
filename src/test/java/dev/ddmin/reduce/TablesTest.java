package dev.ddmin.reduce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TablesTest {
  private static final int ROWS = 1500;
  private static final int WIDTH = 12;
  private static final String MARK = "\357\273\277";

  /** Row 0 is the header. One price is bad. */
  private static String cell(int row, int column) {
    if (row == 0) {
      return column == 7 ? "price" : "name" + column;
    }
    return row == 917 && column == 7 ? "n/a" : Integer.toString(31 * row + column);
  }

  private static String join(int from, int to, String separator, IntFunction<String> part) {
    return IntStream.range(from, to).mapToObj(part).collect(joining(separator));
  }

  private static String csv(String delimiter, String lineEnd, Function<String, String> saved) {
    return join(
        0, ROWS, "", row -> join(0, WIDTH, delimiter, c -> saved.apply(cell(row, c))) + lineEnd);
  }

  static Stream<Arguments> forms() {
    Function<String, String> awkward = c -> c.endsWith("5") ? "\"a,\"\"b\"\";\n" + c + "\"" : c;
    return Stream.of(
        Arguments.of("commas", "a.csv", ',', csv(",", "\n", c -> c)),
        Arguments.of(
            "decimal commas",
            "a.csv",
            ';',
            csv(";", "\r\n", c -> c.replaceAll("(\\d\\d)$", ",$1"))),
        Arguments.of("tabs", "a.tsv", '\t', csv("\t", "\n", c -> c)),
        Arguments.of("tabs, as text", "a.txt", '\t', csv("\t", "\r\n", c -> c)),
        Arguments.of("quotes", "a.csv", ',', csv(",", "\n", c -> '"' + c + '"')),
        Arguments.of("line breaks in cells", "a.csv", ',', csv(",", "\r\n", awkward)),
        Arguments.of("a mark", "a.csv", ',', MARK + csv(",", "\r\n", c -> '"' + c + '"')),
        Arguments.of("a title", "a.csv", ',', "Sales, north\n\n" + csv(",", "\n", c -> c)),
        Arguments.of(
            "a padded title",
            "a.csv",
            ',',
            "Sales" + ",".repeat(WIDTH - 1) + "\n" + csv(",", "\n", c -> c)),
        Arguments.of("blank rows", "a.csv", ',', csv(",", "\n\n", c -> c)),
        Arguments.of(
            "empty rows", "a.csv", ',', csv(",", "\n" + ",".repeat(WIDTH - 1) + "\n", c -> c)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void oneBadCellLeavesItsColumnsName(String form, String name, char delimiter, String text) {
    long[] tested = {0};
    Runs runs =
        Runs.of(
            name,
            text,
            t -> {
              tested[0] += t.length();
              return hasBadPrice(t, delimiter);
            });
    assertThat(runs.result()).isEqualTo("price\nn/a");
    assertThat(runs.count()).isLessThanOrEqualTo(70);
    assertThat(tested[0]).isLessThan(3L * text.length());
  }

  @Test
  void utf16StaysUtf16() {
    Function<String, String> wide = t -> new String(t.getBytes(UTF_16LE), ISO_8859_1);
    Runs runs =
        Runs.of(
            "a.txt",
            wide.apply("\ufeff" + csv("\t", "\r\n", c -> c)),
            t ->
                hasBadPrice(
                    new String(t.getBytes(ISO_8859_1), UTF_16LE).replace("\ufeff", ""), '\t'));
    assertThat(runs.result()).isEqualTo(wide.apply("price\nn/a"));
  }

  @Test
  void rowsThatAreNeededFarApartCostFewCopiesOfTheTable() {
    String text = csv(",", "\n", c -> c.equals(cell(33, 7)) ? "n/a" : c);
    long[] tested = {0};
    Runs runs =
        Runs.of(
            "a.csv",
            text,
            t -> {
              tested[0] += t.length();
              return hasBadPrice(t, ',') && t.split("n/a", -1).length == 3;
            });
    assertThat(runs.result()).isEqualTo("price\nn/a\nn/a");
    assertThat(tested[0]).isLessThan(9L * text.length());
  }

  @Test
  void aTableThatDoesNotParseIsText() {
    assertThat(Runs.of("a.csv", "a,b\n1,\"open\n2,@\n", t -> t.contains("@")).result())
        .isEqualTo("@");
  }

  @Test
  void deletingUnitsLeavesColumnsAlone() {
    Strategy lines = new Strategy(Strategy.Algorithm.AUTO, List.of(Unit.LINE));
    assertThat(Runs.of("a.csv", "id,price\n1,2\n3,n/a\n", lines, t -> hasBadPrice(t, ',')).result())
        .isEqualTo("id,price\n3,n/a\n");
  }

  @Property(seed = "1", tries = 30)
  void exactlyTheNeededRowsAndColumnsStay(@ForAll long seed) {
    Random random = new Random(seed);
    int height = 2 + random.nextInt(60);
    int width = 2 + random.nextInt(8);
    int row = 1 + random.nextInt(height - 1);
    int column = random.nextInt(width);
    char delimiter = ",;\t".charAt(random.nextInt(3));
    List<String> others = List.of("", "7", "\"\"", "\"a\nb\"", "\",;\t\"", "x y");
    String text =
        join(
            0,
            height,
            random.nextBoolean() ? "\n" : "\r\n",
            r ->
                join(
                    0,
                    width,
                    String.valueOf(delimiter),
                    c ->
                        r == 0
                            ? (c == column ? "price" : "h" + c)
                            : r == row && c == column
                                ? "n/a"
                                : others.get(random.nextInt(others.size()))));
    assertThat(Runs.of("a.csv", text, t -> hasBadPrice(t, delimiter)).result())
        .isEqualTo("price\nn/a");
  }

  static Stream<Arguments> json() {
    IntFunction<String> object =
        row ->
            "{" + join(0, WIDTH, ", ", c -> '"' + cell(0, c) + "\": \"" + cell(row, c) + '"') + "}";
    return Stream.of(
        Arguments.of("a.jsonl", join(1, ROWS, "\r\n", object)),
        Arguments.of("a.json", "[\n" + join(1, ROWS, ",\n", object) + "\n]\n"),
        Arguments.of("a.json", "{\"page\": 1, \"data\": [" + join(1, ROWS, ",", object) + "]}"));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("json")
  void keysGoFromEveryObjectAtOnce(String name, String text) {
    Pattern object = Pattern.compile("\\{(\"\\w*\":\"[^\"]*\",?)*+}");
    Runs runs =
        Runs.of(
            name,
            text,
            t -> {
              List<String> keys =
                  object
                      .matcher(t.replaceAll("\\s", ""))
                      .results()
                      .map(found -> found.group().replaceAll(":\"[^\"]*\"", ""))
                      .toList();
              return keys.size() > 2
                  && keys.stream().distinct().count() == 1
                  && t.matches("(?s).*\\{[^{}]*\"price\": ?\"n/a\"[^{}]*}.*");
            });
    assertThat(runs.result()).containsOnlyOnce("n/a").doesNotContain("name");
    assertThat(runs.count()).isLessThanOrEqualTo(200);
  }

  @Test
  void aColumnOfSqlGoesWithItsValues() {
    String text =
        "CREATE TABLE t ("
            + join(0, WIDTH, ", ", c -> cell(0, c) + " DECIMAL(9, 2)")
            + ", PRIMARY KEY (price));\n"
            + join(
                1,
                ROWS,
                "",
                r ->
                    "INSERT INTO t VALUES ("
                        + join(0, WIDTH, ", ", c -> "'" + cell(r, c) + "'")
                        + ");\n");
    Pattern whole =
        Pattern.compile(
            "CREATETABLEt\\((.*?)(?:,PRIMARYKEY\\(price\\))?\\);((?:INSERTINTOtVALUES\\([^()]*\\);)++)");
    Predicate<String> fails =
        t -> {
          Matcher parts = whole.matcher(t.replaceAll("\\s|DECIMAL\\(9, ?2\\)", ""));
          return parts.matches()
              && hasBadPrice(
                  parts.group(1)
                      + parts.group(2).replace("INSERTINTOtVALUES(", "\n").replaceAll("'|\\);", ""),
                  ',');
        };
    Runs runs = Runs.of("a.sql", text, fails);
    assertThat(runs.result())
        .isEqualToIgnoringWhitespace("CREATE TABLE t(price); INSERT INTO t VALUES(n/a);");
    assertThat(runs.count()).isLessThanOrEqualTo(200);
  }

  /** A strict loader: each row below the header is empty, or has as many cells. */
  private static boolean hasBadPrice(String text, char delimiter) {
    List<List<String>> rows = rows(text.replaceFirst("^" + MARK, ""), delimiter);
    List<List<String>> table = rows.stream().dropWhile(row -> !row.contains("price")).toList();
    return !table.isEmpty()
        && table.stream().allMatch(row -> row.size() == table.get(0).size())
        && table.stream().anyMatch(row -> row.get(table.get(0).indexOf("price")).equals("n/a"));
  }

  private static List<List<String>> rows(String text, char delimiter) {
    Matcher cell =
        Pattern.compile(
                "\\G(?:((?:\"[^\"]*+\")++)|([^\"\r\n%c]*+))(%<c|\r?\n|\\z)".formatted(delimiter))
            .matcher(text);
    List<List<String>> rows = new ArrayList<>();
    List<String> row = new ArrayList<>();
    while (cell.find()) {
      row.add(cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"", ""));
      if (cell.group(3).indexOf(delimiter) < 0) {
        if (!row.equals(List.of(""))) {
          rows.add(row);
        }
        row = new ArrayList<>();
      }
      if (cell.group(3).isEmpty()) {
        return rows;
      }
    }
    return List.of();
  }
}
