package dev.ddmin.workflow.reduce;

import static dev.ddmin.core.Outcome.FAIL;

import dev.ddmin.engine.Stopped;
import dev.ddmin.input.BuildProducts;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Text;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.TreeInput;
import dev.ddmin.session.Session;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells apart what is reduced of a tree, what stays as it is, and what goes at once. Neither a
 * build product nor the test may come to stand in for the rest.
 */
final class TreeParts {
  private static final Pattern INTERPRETED =
      Pattern.compile(
          "(?:^|[\\s;&|(/'])(?:((?:ba|da|z|k)?sh)|python[\\d.]*|node|perl|ruby|php|lua[\\d.]*)"
              + "(?: +-\\w+)* +([\\w./+-]+)");
  private static final Pattern TEST_NAME =
      Pattern.compile(
          "(?i)(.*[/_.-])?(run_?)?(tests?|check|verify|oracle|interesting)([_.-][^/]*)?");

  private final List<String> given;
  private final List<String> programs;
  private final boolean builds;
  private List<String> tests;
  private FileTree tree;

  TreeParts(TreeInput input, OracleSpec oracle) {
    given = input.fixed(oracle);
    programs = input.namesOf(oracle.programs().stream());
    builds = oracle.hasSetup();
    tests =
        input.namesOf(
            oracle
                .commands()
                .flatMap(command -> INTERPRETED.matcher(command).results())
                .filter(run -> run.group(1) != null || TEST_NAME.matcher(run.group(2)).matches())
                .map(run -> run.group(2)));
    tree = input.tree();
  }

  FileTree fixed() {
    return tree.only(this::isFixed);
  }

  FileTree reducible() {
    return tree.only(path -> !isFixed(path));
  }

  void startFrom(FileTree start) {
    tree = start;
  }

  /** Drops the build products if the failure does without them, and returns what is left. */
  FileTree settle(Session<FileTree> session, int heldBack, Consumer<String> notices)
      throws Stopped {
    Set<String> products = products();
    Set<String> notLibraries = new TreeSet<>(products);
    notLibraries.removeIf(BuildProducts::isLibrary);
    for (Set<String> dropped : List.of(products, notLibraries)) {
      FileTree rest = tree.only(path -> !dropped.contains(path));
      if (!dropped.isEmpty() && rest.files() > 0 && session.outcome(rest, heldBack) == FAIL) {
        notices.accept(
            "left out, as build products: " + Text.clip(String.join(", ", dropped), 200));
        tree = rest;
        break;
      }
    }
    // A script that fails with nothing beside it is no test of the rest.
    if (!tests.isEmpty() && session.outcome(fixed(), heldBack) == FAIL) {
      tests = List.of();
    } else if (!given.containsAll(tests)) {
      notices.accept("not reduced, as the test: " + String.join(", ", tests));
    }
    return tree;
  }

  private boolean isFixed(String path) {
    return Stream.concat(given.stream(), tests.stream()).anyMatch(name -> isWithin(path, name));
  }

  private Set<String> products() {
    Set<String> products = new TreeSet<>(builds ? programs : List.of());
    products.addAll(BuildProducts.in(tree));
    products.removeIf(
        path ->
            !tree.entries().containsKey(path)
                || tree.entry(path).isDirectory()
                || (isFixed(path) && !programs.contains(path)));
    return products;
  }

  private static boolean isWithin(String path, String name) {
    return name.isEmpty() || (path + "/").startsWith(name + "/");
  }
}
