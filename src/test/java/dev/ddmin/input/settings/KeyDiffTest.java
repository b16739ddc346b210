package dev.ddmin.input.settings;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.settings.KeyDiff.Change;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KeyDiffTest {
  /** Two files, the keys that differ, and the first file with the values of the second. */
  record Pair(String title, String passing, String failing, String keys, String mixed) {
    Format format() {
      return Format.of(title.substring(0, title.indexOf(':'))).orElseThrow();
    }

    @Override
    public String toString() {
      return title;
    }
  }

  static Stream<Pair> pairs() throws IOException {
    String all = IOUtils.resourceToString("/dev/ddmin/input/settings/pairs.txt", UTF_8);
    return Stream.of(all.split("(?m)^=== ", -1))
        .skip(1)
        .map(text -> text.replaceFirst("\n", "\n--- passing\n").split("(?m)^--- \\w+\n", -1))
        .map(parts -> new Pair(parts[0].strip(), parts[1], parts[2], parts[3], parts[4]));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void theKeysAndTheirMixAreTheSameHoweverTheFilesAreSaved(Pair pair) throws Unreadable {
    List<Function<String, Bytes>> ways =
        List.of(
            Bytes::utf8,
            text -> Bytes.utf8("\ufeff" + text.replace("\n", "\r\n")),
            text -> Bytes.utf8(text.replace('\n', '\r')),
            text -> Bytes.utf8(text.stripTrailing()),
            text -> Bytes.wrap(("\ufeff" + text).getBytes(UTF_16LE)));
    for (Function<String, Bytes> save : ways) {
      KeyDiff diff = diff(pair.format(), save.apply(pair.passing), save.apply(pair.failing));
      assertThat(describe(diff)).containsExactlyElementsOf(pair.keys.lines().toList());
      assertThat(diff.apply(all(diff.ofValues()))).isEqualTo(save.apply(pair.mixed));
    }
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void lineEndsAreThoseOfThePassingFile(Pair pair) throws Unreadable {
    Bytes failing = Bytes.utf8(pair.failing.replace("\n", "\r\n"));
    KeyDiff diff = diff(pair.format(), Bytes.utf8(pair.passing), failing);
    assertThat(diff.apply(all(diff.ofValues()))).hasToString(pair.mixed);
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void withAllChangesNoKeyDiffersEitherWayRound(Pair pair) throws Unreadable {
    List<Bytes> sides = List.of(Bytes.utf8(pair.passing), Bytes.utf8(pair.failing));
    for (int from = 0; from < 2; from++) {
      KeyDiff diff = diff(pair.format(), sides.get(from), sides.get(1 - from));
      Bytes mix = diff.apply(changes(diff));
      assertThat(diff.isSound(mix)).as("%s", mix).isTrue();
      assertThat(diff(pair.format(), mix, sides.get(1 - from)).ofValues()).as("%s", mix).isEmpty();
    }
  }

  /** In YAML a mix may empty a mapping or lose an anchor, which is then known. */
  @ParameterizedTest
  @MethodSource("pairs")
  void anyMixIsSoundButInYaml(Pair pair) throws Unreadable {
    KeyDiff diff = diff(pair.format(), Bytes.utf8(pair.passing), Bytes.utf8(pair.failing));
    Random random = new Random(1);
    for (int i = 0; i < 50; i++) {
      Bytes mix = diff.apply(changes(diff).stream().filter(any -> random.nextBoolean()).toList());
      String text = mix.toString();
      boolean isBroken =
          (text.contains("*base") && !text.contains("&base"))
              || text.endsWith("dev:\n")
              || text.indexOf("*base") < text.indexOf("&base") && text.contains("*base");
      assertThat(diff.isSound(mix)).as(text).isEqualTo(!isBroken);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          JSON | {~"a": 1~"b": 2}       | line 3
          JSON | {"a": 1} x             | line 1
          JSON | {"a": [1}              | line 1
          YAML | a: 1~b: *none          | line 2
          YAML | a: 1~ b: 2             | line 2
          YAML | just words             | no keys
          TOML | a = 1~a = 2            | line 2
          TOML | a = {b = 1}~[a]        | line 2
          TOML | a.b = 1~[a]            | line 2
          TOML | a = word               | line 1
          INI  | server {~listen 80;~}  | line 1
          ENV  | A=1~B="open            | line 2
          """)
  void whatDoesNotParseIsRefusedByItsLine(Format format, String text, String why) {
    assertThatThrownBy(() -> SettingsFile.read(format, Bytes.utf8(text.replace('~', '\n'))))
        .hasMessageContaining(why);
  }

  @Test
  void aKeyIsTheSameWithEscapes() throws Unreadable {
    KeyDiff diff = diff(Format.JSON, Bytes.utf8("{\"\\u00e9\": 1}"), Bytes.utf8("{\"\u00e9\": 2}"));
    assertThat(diff.keys()).containsExactly(new KeyChange("\u00e9", "1", "2"));
  }

  @Test
  void bracesGiveWayToATableThatHasMoreKeys() throws Unreadable {
    KeyDiff diff =
        diff(Format.TOML, Bytes.utf8("a = {b = 1}\n"), Bytes.utf8("[a]\nb = 1\nc = 2\n"));
    assertThat(diff.apply(all(diff.ofValues()))).hasToString("[a]\nb = 1\nc = 2\n");
  }

  @Test
  void deepNestingIsRefusedAndALongStringIsNot() throws Unreadable {
    Bytes deep = Bytes.utf8("[".repeat(50_000) + "]".repeat(50_000));
    assertThatThrownBy(() -> SettingsFile.read(Format.JSON, deep)).hasMessageContaining("nested");
    String value = "\"" + "a\\n ".repeat(50_000) + "\"";
    for (Format format : List.of(Format.TOML, Format.INI, Format.PROPERTIES, Format.ENV)) {
      assertThat(diff(format, Bytes.utf8("a = 1"), Bytes.utf8("a = " + value)).keys())
          .containsExactly(new KeyChange("a", "1", value));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "A.JSON,JSON",
    "a.yml.bak,YAML",
    ".env,ENV",
    "prod.env,ENV",
    "app/.env.prod,ENV",
    "a.ini.dpkg-old,INI",
    "env.py,",
    "a.conf.js,"
  })
  void theNameTellsTheFormat(String name, Format format) {
    assertThat(Format.of(name).orElse(null)).isEqualTo(format);
  }

  private static KeyDiff diff(Format format, Bytes passing, Bytes failing) throws Unreadable {
    return new KeyDiff(SettingsFile.read(format, passing), SettingsFile.read(format, failing));
  }

  private static List<Change> changes(KeyDiff diff) {
    return Stream.concat(all(diff.ofValues()).stream(), all(diff.ofOrder()).stream()).toList();
  }

  private static List<Change> all(List<List<Change>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  private static List<String> describe(KeyDiff diff) {
    return diff.keys().stream()
        .map(key -> (key.path() + ": " + key.passing() + " -> " + key.failing()))
        .map(line -> line.replace("\n", "\\n"))
        .toList();
  }
}
