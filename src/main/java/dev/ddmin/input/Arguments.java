package dev.ddmin.input;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Arguments for a command.
 *
 * @param groups the words that stay or go together
 */
public record Arguments(List<List<String>> groups) implements Candidate {
  public static final Arguments NONE = new Arguments(List.of());

  /**
   * Reads words as a shell quotes them, and expands nothing. With one line each word is a group,
   * and with several each line is.
   *
   * @throws IllegalArgumentException if a quote is not closed
   */
  public static Arguments parse(String text) {
    List<List<String>> lines = new ArrayList<>();
    List<String> line = new ArrayList<>();
    String all = text.replaceFirst("^\uFEFF", "").replaceAll("\r+\n", "\n") + "\n\n";
    for (int at = 0; at < all.length(); ) {
      char c = all.charAt(at);
      if (c == '#') {
        while (!isLineEnd(all.charAt(at))) {
          at++;
        }
      } else if (c == '\\' && isLineEnd(all.charAt(at + 1))) {
        at += 2;
      } else if (isBlank(c)) {
        if (isLineEnd(c) && !line.isEmpty()) {
          lines.add(List.copyOf(line));
          line.clear();
        }
        at++;
      } else {
        at = readWord(all, at, line);
      }
    }
    return new Arguments(
        lines.size() == 1 ? lines.get(0).stream().map(List::of).toList() : List.copyOf(lines));
  }

  /** Takes each line that is not blank for one argument, as it is. */
  public static Arguments ofLines(String text) {
    Stream<String> lines = text.replaceFirst("^\uFEFF", "").lines();
    return new Arguments(lines.filter(line -> !line.isBlank()).map(List::of).toList());
  }

  public List<String> words() {
    return groups.stream().flatMap(List::stream).toList();
  }

  /** The groups at the chosen positions. */
  public Arguments only(IntPredicate chosen) {
    return new Arguments(
        IntStream.range(0, groups.size()).filter(chosen).mapToObj(groups::get).toList());
  }

  @Override
  public Stream<Bytes> parts() {
    return words().stream().map(Bytes::utf8);
  }

  @Override
  public long size() {
    return words().size();
  }

  @Override
  public String unit() {
    return "argument";
  }

  /** Adds the word that starts here to the line, and returns where it ends. */
  private static int readWord(String text, int start, List<String> line) {
    StringBuilder word = new StringBuilder();
    char quote = 0;
    int at = start;
    for (; at < text.length() && (quote != 0 || !isBlank(text.charAt(at))); at++) {
      char c = text.charAt(at);
      if (c == '\\'
          && (quote == 0 || (quote == '"' && "$`\"\\\n".indexOf(text.charAt(at + 1)) >= 0))) {
        char escaped = text.charAt(++at);
        word.append(isLineEnd(escaped) ? "" : escaped);
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        word.append(c);
      }
    }
    if (quote != 0) {
      long number = 1 + text.chars().limit(start).filter(Arguments::isLineEnd).count();
      throw new IllegalArgumentException("a " + quote + " is not closed, from line " + number);
    }
    line.add(word.toString());
    return at;
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || isLineEnd(c);
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }
}
