package dev.ddmin.input.settings;

import dev.ddmin.input.settings.Entry.Style;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a value of JSON or TOML. Comments and a comma after the last entry are allowed in both, as
 * many programs allow them.
 *
 * @param key finds a key, as its first group, and the sign after it
 * @param name takes the quotes off a key
 */
record BracketReader(Pattern key, UnaryOperator<String> name, Pattern scalar) {
  static final String STRING = "\"(?:[^\"\\\\\\r\\n]++|\\\\[^\\r\\n])*+\"";

  private static final BracketReader JSON =
      new BracketReader(
          Pattern.compile("(" + STRING + ")\\s*+:"),
          quoted -> quoted.substring(1, quoted.length() - 1),
          Pattern.compile(
              STRING + "|true|false|null|NaN|-?Infinity|-?\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?"));

  static Entry json(Source source) throws Unreadable {
    Entry root = Entry.root(source, Style.SCALAR);
    JSON.read(root, source.skipBlank(0));
    int rest = source.skipBlank(root.valueEnd);
    if (rest < source.text.length()) {
      throw source.errorAt(rest);
    }
    return root;
  }

  /** Reads the entry's value, which starts at this offset. */
  void read(Entry top, int start) throws Unreadable {
    Source source = top.source;
    Entry current = top;
    int at = begin(top, start);
    // Whether the current entry is a container that has yet to be closed.
    boolean isOpen = top.style == Style.BRACKETS;
    while (isOpen || !current.equals(top)) {
      at = source.skipBlank(at);
      if (!isOpen) {
        current = Objects.requireNonNull(current.parent);
        if (source.has(at, ',')) {
          at = source.skipBlank(at + 1);
        } else if (!closes(current, at)) {
          throw source.errorAt(at);
        }
      }
      if (closes(current, at)) {
        current.valueEnd = ++at;
        isOpen = false;
        continue;
      }
      if (current.isList) {
        current = current.add("", at);
      } else {
        Matcher match = source.expect(key, at);
        current = current.add(name.apply(match.group(1)), at);
        at = source.skipBlank(match.end());
      }
      at = begin(current, at);
      isOpen = current.style == Style.BRACKETS;
    }
  }

  private static boolean closes(Entry container, int at) {
    return container.source.has(at, container.isList ? ']' : '}');
  }

  /** Reads a scalar or an opening bracket, and returns the offset after it. */
  private int begin(Entry entry, int at) throws Unreadable {
    entry.isList = entry.source.has(at, '[');
    if (entry.isList || entry.source.has(at, '{')) {
      entry.style = Style.BRACKETS;
      entry.opened = at + 1;
      entry.setValue(at, at + 1);
    } else {
      entry.setValue(at, entry.source.expect(scalar, at).end());
    }
    return entry.valueEnd;
  }
}
