package dev.ddmin.reduce.count;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Sequence;
import dev.ddmin.input.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The lines of a text that hold something, and what each looks like. */
final class Lines {
  private static final int LONGEST_TAG = 16;

  private final Bytes text;
  private final Sequence lines = new Sequence();
  // One more than the number of words; 0 until that is asked for.
  private final int[] widths;

  Lines(Bytes text) {
    this.text = text;
    for (int at = Encoding.UTF_8.markLength(text); at < text.length(); at++) {
      int start = at;
      while (at < text.length() && text.at(at) != '\n') {
        at++;
      }
      if (firstWord(start) < at) {
        lines.add(start, Math.min(at + 1, text.length()), lines.size());
      }
    }
    widths = new int[lines.size()];
  }

  int count() {
    return lines.size();
  }

  int start(int line) {
    return lines.start(line);
  }

  /** After its line end. */
  int end(int line) {
    return lines.end(line);
  }

  /** The number of its words; 0 if there is no such line. */
  int width(int line) {
    if (line < 0 || line >= count()) {
      return 0;
    }
    if (widths[line] == 0) {
      widths[line] = words(start(line), line).size() + 1;
    }
    return widths[line] - 1;
  }

  /** What the lines of one section often share: a first word, or that they start with a number. */
  String tag(int line) {
    if (line < 0 || line >= count()) {
      return "";
    }
    int start = firstWord(start(line));
    int end = start + 1;
    while (end < Math.min(end(line), start + LONGEST_TAG) && Character.isLetter(text.at(end))) {
      end++;
    }
    return "+-.0123456789".indexOf(text.at(start)) >= 0 ? "0" : text.latin1(start, end);
  }

  boolean startsWithNumber(int line) {
    return tag(line).equals("0");
  }

  /** Whether there is a blank line between this one and the one before. */
  boolean startsParagraph(int line) {
    return start(line) > end(line - 1);
  }

  /** The words of a line from an offset on. */
  Sequence words(int offset, int line) {
    Sequence words = new Sequence();
    for (int at = offset; at < end(line); at++) {
      int start = at;
      while (at < end(line) && !parts(text.at(at))) {
        at++;
      }
      if (at > start) {
        words.add(start, at, words.size());
      }
    }
    return words;
  }

  /** The number of words in this line and all below it. */
  int wordsFrom(int line) {
    return IntStream.range(line, count()).map(this::width).sum();
  }

  /** Those words, so many at a time. */
  Sequence wordGroups(int first, int size) {
    Sequence groups = new Sequence();
    int start = 0;
    int seen = 0;
    for (int line = first; line < count(); line++) {
      Sequence words = words(start(line), line);
      for (int i = 0; i < words.size(); i++) {
        start = seen % size == 0 ? words.start(i) : start;
        if (++seen % size == 0) {
          groups.add(start, words.end(i), groups.size());
        }
      }
    }
    return groups;
  }

  /** The characters of a line's first word. */
  Sequence characters(int line) {
    Sequence characters = new Sequence();
    for (int at = firstWord(start(line)); at < end(line) && !parts(text.at(at)); ) {
      int next = Encoding.UTF_8.next(text, at);
      characters.add(at, next, characters.size());
      at = next;
    }
    return characters;
  }

  /** The values of a short line's words; -1 for what is no whole number. */
  List<Integer> numbers(int line) {
    Sequence words = words(start(line), line);
    List<Integer> numbers = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = text.latin1(words.start(i), words.end(i));
      numbers.add(word.matches("\\d{1,9}") ? Integer.parseInt(word) : -1);
    }
    return numbers;
  }

  private int firstWord(int offset) {
    int at = offset;
    while (at < text.length() && text.at(at) != '\n' && Unit.isBlank(text.at(at))) {
      at++;
    }
    return at;
  }

  private static boolean parts(int code) {
    return Unit.isBlank(code) || code == ',' || code == ';';
  }
}
