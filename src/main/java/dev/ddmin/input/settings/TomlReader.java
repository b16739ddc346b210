package dev.ddmin.input.settings;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.settings.Entry.Style;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads TOML. A table is a section of the file, or of the item of an array that it continues. */
final class TomlReader {
  private static final String WORD =
      "(?:[\\w\\x80-\\uffff-]++|" + BracketReader.STRING + "|'[^'\\r\\n]*+')";
  private static final Pattern PART = Pattern.compile(WORD);
  private static final String DOTTED = "(" + WORD + "(?:[ \\t]*+\\.[ \\t]*+" + WORD + ")*+)";
  private static final Pattern KEY = Pattern.compile(DOTTED + "[ \\t]*+=[ \\t]*+");
  private static final Pattern HEADER =
      Pattern.compile("\\[(\\[?)[ \\t]*+" + DOTTED + "[ \\t]*+\\]\\]?");
  private static final Pattern LINE_END = Pattern.compile("[ \\t]*+(?:[#\\r\\n]|\\z)");
  private static final BracketReader VALUES =
      new BracketReader(
          KEY,
          key -> parts(key, "."),
          Pattern.compile(
              "(?s)\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3,5}|'''(?:[^']++|'(?!''))*+'{3,5}|"
                  + BracketReader.STRING
                  + "|'[^'\\r\\n]*+'|true|false|[+-]?(?:inf|nan)"
                  + "|[+-]?\\d[\\w:.+-]*+(?: \\d\\d:[\\w:.+-]++)?"));
  // Between the parts of a name, where a dot may be within one.
  private static final String STEP = "\0";

  /**
   * A table, or the file.
   *
   * @param name its header's, with a step after each part
   * @param place the same with the numbers of the items on the way, which makes it unique
   */
  private record Table(Entry entry, String name, String place) {}

  private final Source source;
  // The file and the items of arrays that a header may still continue, the innermost first.
  private final Deque<Table> open = new ArrayDeque<>();
  private final Map<String, Integer> items = new HashMap<>();
  private final Set<String> values = new HashSet<>();
  private final Set<String> tables = new HashSet<>();
  private final Set<String> dottedTables = new HashSet<>();

  private TomlReader(Source source) {
    this.source = source;
  }

  static Entry read(Source source) throws Unreadable {
    return new TomlReader(source).read();
  }

  private Entry read() throws Unreadable {
    Table table = new Table(Entry.root(source, Style.LINES), "", "");
    open.push(table);
    for (int at = source.skipBlank(0); at < source.text.length(); at = source.skipBlank(at)) {
      if (source.has(at, '[')) {
        table = readHeader(at);
        at = table.entry.valueEnd;
      } else {
        at = readKey(table, at);
      }
      source.expect(LINE_END, at);
    }
    return open.getLast().entry;
  }

  private Table readHeader(int at) throws Unreadable {
    Matcher header = source.expect(HEADER, at);
    String name = parts(header.group(2), STEP) + STEP;
    while (!name.startsWith(open.getFirst().name) || name.equals(open.getFirst().name)) {
      open.pop();
    }
    String place = "";
    for (String part : name.split(STEP, -1)) {
      Integer count = items.get(place);
      place += part.isEmpty() ? "" : (count == null ? "" : count + STEP) + part + STEP;
      require(!values.contains(place), at);
    }
    String own = name.substring(open.getFirst().name.length(), name.length() - 1);
    Entry section = open.getFirst().entry.addSection(own.replace(STEP, "."), at, header.end());
    if (header.group(1).isEmpty()) {
      require(tables.add(place) && !dottedTables.contains(place), at);
      return new Table(section, name, place);
    }
    int count = items.merge(place, 1, Integer::sum);
    section.occurrence = count - 1;
    open.push(new Table(section, name, place + count + STEP));
    return open.getFirst();
  }

  private int readKey(Table table, int at) throws Unreadable {
    Matcher key = source.expect(KEY, at);
    String place = table.place + parts(key.group(1), STEP) + STEP;
    for (int end = table.place.length(); end < place.length(); ) {
      end = place.indexOf(STEP, end) + 1;
      String above = place.substring(0, end);
      require(!values.contains(above) && !tables.contains(above), at);
      require(end < place.length() || !dottedTables.contains(above), at);
      (end < place.length() ? dottedTables : values).add(above);
    }
    Entry entry = table.entry.add(parts(key.group(1), "."), at);
    VALUES.read(entry, key.end());
    return entry.valueEnd;
  }

  /** TOML lets nothing be defined twice, as a mix of two files might. */
  private void require(boolean isNew, int at) throws Unreadable {
    if (!isNew) {
      throw source.errorAt(at);
    }
  }

  private static String parts(String dotted, String separator) {
    return PART.matcher(dotted)
        .results()
        .map(MatchResult::group)
        .map(
            part -> "\"'".indexOf(part.charAt(0)) < 0 ? part : part.substring(1, part.length() - 1))
        .collect(joining(separator));
  }
}
