package dev.ddmin.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.input.Arguments;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tests of a suite, from lists of names and from JUnit XML reports. */
public final class TestList {
  private static final int MOST_BYTES = 128 << 20;
  private static final int MOST_TESTS = 100_000;
  private static final int LONGEST_NAME = 10_000;
  private static final Pattern XML = Pattern.compile("\uFEFF?\\s*<[?!a-zA-Z]");
  private static final Pattern NO_TEXT = Pattern.compile("[\0\uFFFD]");

  private final List<String> names = new ArrayList<>();
  private final List<JunitReport.Case> cases = new ArrayList<>();

  private TestList() {}

  /** Each path is a file, a directory of reports, or {@code -} for standard input. */
  public static TestList read(List<String> paths, InputStream standardInput) {
    TestList list = new TestList();
    try {
      for (String path : paths) {
        if (path.equals("-")) {
          list.add("standard input", standardInput);
          continue;
        }
        for (Path file : files(Path.of(path))) {
          try (InputStream in = Files.newInputStream(file)) {
            list.add(file.toString(), in);
          }
        }
      }
    } catch (IOException e) {
      throw Problem.unreadable(e);
    }
    if (list.names.isEmpty() && list.cases.isEmpty()) {
      throw refusal(
          String.join(", ", paths),
          "names no test. Give a file with one name a line, or a JUnit XML report with a testcase"
              + " that was not skipped.");
    }
    return list;
  }

  /**
   * Each name once and in order, with whether a report has that test as failed.
   *
   * @param files those of the project, from where the tests start
   * @param command what runs a test
   */
  public Map<String, Boolean> names(Collection<String> files, String command) {
    Map<String, Boolean> all = new LinkedHashMap<>();
    names.forEach(name -> all.put(name, false));
    TestNames naming = new TestNames(cases, files, command);
    cases.forEach(test -> all.merge(naming.of(test), test.failed(), Boolean::logicalOr));
    return all;
  }

  private static List<Path> files(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(".xml")).sorted().toList();
    }
  }

  private void add(String label, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw refusal(label, "is over the limit of 128 MiB. Give a list of the names alone.");
    }
    String text = new String(bytes, UTF_8);
    if (label.endsWith(".xml") ? !text.isBlank() : XML.matcher(text).lookingAt()) {
      cases.addAll(JunitReport.read(label, bytes));
    } else if (NO_TEXT.matcher(text).find()) {
      throw refusal(label, "is not text in UTF-8. Save it as that, with one name a line.");
    } else {
      Arguments.ofLines(text).words().stream().map(String::strip).forEach(names::add);
    }
    if (names.size() + cases.size() > MOST_TESTS) {
      throw refusal(
          label, "is over the limit of " + Text.count(MOST_TESTS, "test") + ". Give fewer.");
    }
    if (names.stream().anyMatch(name -> name.length() > LONGEST_NAME)) {
      throw refusal(label, "has a line of over 10,000 characters. Give one name a line.");
    }
  }

  static Problem refusal(String label, String why) {
    return new Problem(Reason.BAD_INPUT, "--tests: " + label + " " + why);
  }
}
