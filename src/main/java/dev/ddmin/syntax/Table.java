package dev.ddmin.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The rows of a file {@code NAME.table} beside this class. Each is a key and a value. */
final class Table {
  private static final Set<String> KEYS =
      Stream.concat(
              Stream.of(TableKey.values()).map(TableKey::key),
              Stream.of(Category.values()).map(Category::key))
          .collect(Collectors.toSet());
  // These say which files a language claims, so a language that is like it does not get them.
  private static final Set<String> OWN =
      Set.of(TableKey.FILES.key(), TableKey.HINT.key(), TableKey.SHARES.key());

  private final Map<String, List<String>> rows = new HashMap<>();

  /** It throws {@link IllegalArgumentException} for a row that means nothing. */
  Table(String name, String text) {
    add("common", resource("common"), false);
    add(name, text, true);
  }

  static String resource(String name) {
    try {
      return IOUtils.toString(Table.class.getResource(name + ".table"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> rows(TableKey key) {
    return rows(key.key());
  }

  List<String> rows(String key) {
    if (!KEYS.contains(key)) {
      throw new IllegalArgumentException("a table has no key " + key);
    }
    return rows.getOrDefault(key, List.of());
  }

  Optional<String> last(TableKey key) {
    List<String> all = rows(key);
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
  }

  /** The two sides of {@code LEFT --> RIGHT}. */
  static List<String> sides(String row) {
    int arrow = row.indexOf(" -->");
    if (arrow < 0) {
      throw new IllegalArgumentException("no --> in the row " + row);
    }
    return List.of(row.substring(0, arrow).strip(), row.substring(arrow + 4).strip());
  }

  private void add(String name, String text, boolean own) {
    for (String line : text.lines().filter(l -> !l.isBlank() && !l.startsWith("#")).toList()) {
      String[] row = line.split(" +", 2);
      if (row.length < 2 || !(KEYS.contains(row[0]) || row[0].equals("like"))) {
        throw new IllegalArgumentException(name + ".table: an unknown key, or no value: " + line);
      }
      if (row[0].equals("like")) {
        add(row[1], resource(row[1]), false);
      } else if (own || !OWN.contains(row[0])) {
        rows.computeIfAbsent(row[0], key -> new ArrayList<>()).add(row[1]);
      }
    }
  }
}
