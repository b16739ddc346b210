package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads what {@code gcov --json-format} prints. That is some 15 MB for 100,000 lines, in every run,
 * so it is scanned as bytes. Its keys come in any order.
 */
final class GcovJson {
  // How many objects are open in a unit, in a file, in a line and in a branch.
  private static final int UNIT = 1;
  private static final int FILE = 2;
  private static final int LINE = 3;
  private static final int BRANCH = 4;

  /** What one .gcda file says, and the directory of the compiler, where its paths start. */
  record Unit(String data, String directory, Map<String, Coverage.Counts> files) {}

  private final byte[] text;
  private final List<Unit> units = new ArrayList<>();
  private int at;
  private int depth;

  private String data = "";
  private String directory = "";
  private Map<String, Coverage.Counts> files = new LinkedHashMap<>();
  private String file = "";
  private Coverage.Counts counts = new Coverage.Counts();
  private int line;
  private int count;
  private int[] branches = new int[16];
  private int branchCount;

  private GcovJson(byte[] text) {
    this.text = text;
  }

  static List<Unit> parse(byte[] text) {
    return new GcovJson(text).scan();
  }

  private List<Unit> scan() {
    // Java's quick compiler keeps only local variables in registers.
    byte[] bytes = text;
    for (int i = 0; i < bytes.length; i++) {
      byte next = bytes[i];
      if (next == '"') {
        int start = i + 1;
        i = endOfString(bytes, start);
        if (i + 1 < bytes.length && bytes[i + 1] == ':') {
          at = i + 1;
          value(start, i - start);
          i = at - 1;
        }
      } else if (next == '{') {
        depth++;
      } else if (next == '}') {
        close();
        depth--;
      }
    }
    return units;
  }

  private void value(int key, int length) {
    if (depth == LINE && is(key, length, "line_number")) {
      line = number();
    } else if (depth == LINE && is(key, length, "count")) {
      count = number();
    } else if (depth == BRANCH && is(key, length, "count")) {
      if (branchCount == branches.length) {
        branches = Arrays.copyOf(branches, 2 * branchCount);
      }
      branches[branchCount++] = number();
    } else if (depth == FILE && is(key, length, "file")) {
      file = string();
    } else if (depth == UNIT && is(key, length, "data_file")) {
      data = string();
    } else if (depth == UNIT && is(key, length, "current_working_directory")) {
      directory = string();
    }
  }

  private void close() {
    if (depth == LINE) {
      counts.add(line, 0, count);
      for (int i = 0; i < branchCount; i++) {
        counts.add(line, i + 1, branches[i]);
      }
      line = 0;
      branchCount = 0;
    } else if (depth == FILE) {
      files.put(file, counts);
      counts = new Coverage.Counts();
    } else if (depth == UNIT) {
      units.add(new Unit(data, directory, files));
      files = new LinkedHashMap<>();
    }
  }

  private boolean is(int start, int length, String key) {
    if (length != key.length()) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (text[start + i] != key.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** A crash can make a count negative, which is none. */
  private int number() {
    do {
      at++;
    } while (at < text.length && text[at] == ' ');
    long number = 0;
    for (; at < text.length && text[at] >= '0' && text[at] <= '9'; at++) {
      number = Math.min(10 * number + text[at] - '0', Integer.MAX_VALUE);
    }
    return (int) number;
  }

  private String string() {
    while (at < text.length && text[at] != '"') {
      at++;
    }
    int start = at;
    at = endOfString(text, start + 1) + 1;
    return JsonParser.parseString(new String(text, start, at - start, UTF_8)).getAsString();
  }

  private static int endOfString(byte[] bytes, int start) {
    for (int end = start; end < bytes.length; end++) {
      byte next = bytes[end];
      if (next == '"') {
        return end;
      }
      if (next == '\\') {
        end++;
      }
    }
    return bytes.length;
  }
}
