package dev.ddmin.debug.bench;

import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Point;
import dev.ddmin.debug.program.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Seeds faults into the marked part of a program, by rules on its text. Lines keep their numbers.
 */
final class Faults {
  private static final Map<String, List<String>> OTHERS =
      Map.ofEntries(
          Map.entry("next", List.of("prev")),
          Map.entry("prev", List.of("next")),
          Map.entry("left", List.of("right")),
          Map.entry("right", List.of("left")),
          Map.entry("rotate_left", List.of("rotate_right")),
          Map.entry("rotate_right", List.of("rotate_left")),
          Map.entry("==", List.of("!=")),
          Map.entry("!=", List.of("==")),
          Map.entry("<", List.of("<=", ">")),
          Map.entry("<=", List.of("<", ">=")),
          Map.entry(">", List.of(">=", "<")),
          Map.entry("&&", List.of("||")),
          Map.entry("||", List.of("&&")),
          Map.entry("+", List.of("-")),
          Map.entry("-", List.of("+")),
          Map.entry("0", List.of("1")),
          Map.entry("1", List.of("0", "2")));
  private static final Pattern TOKEN = Pattern.compile("\\w+|->|[=!<>]=|&&|\\|\\||\\S");
  private static final Pattern LINK = Pattern.compile("->(next|prev|left|right)\\b");
  private static final Pattern ASSIGNMENT = Pattern.compile(" *[^ (]+ = [^(]+;| *update\\(.*");

  /** A fault: the new text of one line, or of two. */
  private record Fault(int line, List<String> texts) {}

  private final List<String> lines;
  private final Map<String, List<Fault>> byKind = new TreeMap<>();

  Faults(Program program) {
    lines = program.source().text().lines().toList();
    for (Point point : program.points()) {
      if (isMarked(point.line())
          && point.kind() != Point.Kind.EXIT
          && !point.code().contains(Op.FREE)
          && point.canStop()) {
        seedTokens(point);
        seedLines(point.line());
      }
    }
  }

  boolean isMarked(int line) {
    return lines.indexOf("/* Faults go here. */") < line
        && line <= lines.indexOf("/* No further. */");
  }

  /** The program with faults in so many places. A kind is drawn first, and then a fault of it. */
  String variant(int count, Random random) {
    List<String> result = new ArrayList<>(lines);
    List<List<Fault>> kinds = List.copyOf(byKind.values());
    Set<Integer> used = new HashSet<>();
    for (int seeded = 0; seeded < count; ) {
      List<Fault> kind = kinds.get(random.nextInt(kinds.size()));
      Fault fault = kind.get(random.nextInt(kind.size()));
      List<Integer> touched =
          IntStream.range(0, fault.texts.size()).mapToObj(i -> fault.line + i).toList();
      if (Collections.disjoint(used, touched)) {
        used.addAll(touched);
        touched.forEach(line -> result.set(line - 1, fault.texts.get(line - fault.line)));
        seeded++;
      }
    }
    return String.join("\n", result) + "\n";
  }

  private void seedTokens(Point point) {
    String line = lines.get(point.line() - 1);
    int from = point.kind() == Point.Kind.INITIALIZER ? line.indexOf('=') : 0;
    for (MatchResult token :
        TOKEN.matcher(line).results().filter(one -> one.start() > from).toList()) {
      String before = line.substring(0, token.start());
      String after = line.substring(token.end());
      for (String other : OTHERS.getOrDefault(token.group(), List.of())) {
        if (!other.equals("prev") || lines.get(0).contains("doubly")) {
          boolean isName = other.matches("[a-z_]+");
          if (!(other.equals("+") && after.matches("\\d.*"))) {
            add(
                isName ? "wrong field or function" : "wrong operator or number",
                point.line(),
                before + other + after);
          }
        }
      }
      point.scope().stream()
          .filter(variable -> variable.name().equals(token.group()) && !before.endsWith("->"))
          .flatMap(
              variable ->
                  point.scope().stream()
                      .filter(
                          other -> other.type().equals(variable.type()) && !other.equals(variable)))
          .forEach(other -> add("wrong variable", point.line(), before + other.name() + after));
    }
    for (MatchResult link : LINK.matcher(line).results().toList()) {
      String before = line.substring(0, link.start());
      String after = line.substring(link.end());
      add("a link too few or too many", point.line(), before + after);
      add("a link too few or too many", point.line(), before + link.group() + link.group() + after);
    }
  }

  private void seedLines(int number) {
    String line = lines.get(number - 1);
    String next = lines.get(number);
    boolean isInBlock = lines.get(number - 2).matches(".*[;{}]");
    if (ASSIGNMENT.matcher(line).matches()) {
      add("missing statement", number, isInBlock ? "" : "        ;");
      if (isInBlock && ASSIGNMENT.matcher(next).matches()) {
        add("statements in the wrong order", number, next, line);
      }
    }
    if (line.matches(" *(if|while) \\(.* (&&|\\|\\|) .*")) {
      add("missing clause", number, line.replaceFirst("\\(\\S+ [=!]= NULL (&&|\\|\\|) ", "("));
      add("missing clause", number, line.replaceFirst(" (&&|\\|\\|) \\S+ [=!]= NULL\\)", ")"));
    }
  }

  private void add(String kind, int line, String... texts) {
    if (!texts[0].equals(lines.get(line - 1))) {
      byKind.computeIfAbsent(kind, any -> new ArrayList<>()).add(new Fault(line, List.of(texts)));
    }
  }
}
