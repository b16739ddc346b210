package dev.ddmin.request;

import dev.ddmin.request.JunitReport.Case;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns the test cases of a report into the names by which their runners select them. */
final class TestNames {
  // By each dotted name that a file may have in a report, wherever the runner has its root.
  private final Map<String, String> pythonFiles = new HashMap<>();
  private final Set<String> jvmClasses = new HashSet<>();
  private final Map<String, Set<String>> groupsByName = new HashMap<>();
  private final boolean takesDots;
  private final boolean isMaven;

  TestNames(List<Case> cases, Collection<String> files, String command) {
    takesDots = command.matches("(?s).*\\b(unittest|manage\\.py|gradlew?)\\b.*");
    isMaven = command.matches("(?s).*\\bmvn[wd]?\\b.*");
    cases.forEach(
        test ->
            groupsByName.computeIfAbsent(test.name(), any -> new HashSet<>()).add(test.group()));
    // Of files with the same ending, the nearest one counts.
    Comparator<String> nearest =
        Comparator.comparing((String file) -> file.startsWith("../")).thenComparing(String::length);
    for (String file : files.stream().sorted(nearest).toList()) {
      if (file.endsWith(".py")) {
        List<String> parts = List.of(file.substring(0, file.lastIndexOf('.')).split("/", -1));
        for (int i = 0; i < parts.size(); i++) {
          pythonFiles.putIfAbsent(String.join(".", parts.subList(i, parts.size())), file);
        }
      } else if (file.matches(".*\\.(java|kt|scala|groovy)")) {
        jvmClasses.add(file.replaceAll(".*/|\\.\\w+$", ""));
      }
    }
  }

  String of(Case test) {
    String group = test.group();
    String name = test.name();
    if (isMaven || jvmClasses.contains(group.replaceAll(".*\\.|\\$.*", ""))) {
      // A runner selects all the invocations of a method at once.
      return join(group, takesDots ? "." : "#", name.replaceFirst("(?s)[(\\[{].*", ""));
    }
    if (takesDots || test.isGoogleTest()) {
      return join(group, ".", name);
    }
    // For a file that it cannot load, pytest gives the module in place of the name.
    Optional<String> node =
        group.isEmpty() ? pytestNode(name) : pytestNode(group).map(id -> join(id, "::", name));
    boolean isUnique = groupsByName.getOrDefault(name, Set.of()).size() == 1 && !name.isEmpty();
    return node.orElse(isUnique ? name : join(group, ".", name));
  }

  /** A dotted name as a file, and the classes within it. */
  private Optional<String> pytestNode(String dotted) {
    for (int end = dotted.length(); end > 0; end = dotted.lastIndexOf('.', end - 1)) {
      String file = pythonFiles.get(dotted.substring(0, end));
      if (file != null) {
        return Optional.of(file + dotted.substring(end).replace(".", "::"));
      }
    }
    return Optional.empty();
  }

  private static String join(String first, String separator, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + separator + second;
  }
}
