package dev.ddmin.request;

import static java.util.stream.Collectors.joining;

import dev.ddmin.message.Problem;
import dev.ddmin.process.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes room for the name of a test in a program's words. The name always stays one word. */
public final class TestCommand {
  private static final String NAME = "{}";

  private TestCommand() {}

  /** A script gets the name as its argument anyway. */
  public static SearchRequest of(SearchRequest search) {
    OracleSpec oracle = search.oracle();
    return oracle.isScript()
        ? search
        : new SearchRequest(
            oracle.running(words(oracle.program())),
            search.output(),
            search.resume(),
            search.wantsWitness());
  }

  static List<String> words(List<String> program) {
    if (program.stream().noneMatch(word -> word.contains(NAME))) {
      List<String> words = new ArrayList<>(program);
      words.add(NAME);
      return words;
    }
    // Shell code keeps its braces, which may be for find or xargs.
    IntPredicate isCode =
        i -> i > 0 && program.get(i - 1).matches("-\\w*c") && !isFilledIn(program.get(i));
    List<String> named =
        IntStream.range(0, program.size())
            .filter(isCode.negate())
            .mapToObj(program::get)
            .filter(word -> word.contains(NAME))
            .toList();
    if (named.isEmpty()) {
      throw Problem.usage(
          "a test's name would be run as code there. Hand it over as an argument, as in:"
              + " sh -c 'make && ./test \"$1\"' sh {}");
    }
    if (named.stream().allMatch(TestCommand::isFilledIn)) {
      return program;
    }
    String code =
        IntStream.range(0, program.size())
            .mapToObj(i -> isCode.test(i) ? Shell.quote(program.get(i)) : quoted(program.get(i)))
            .collect(joining(" ", "exec ", ""));
    return List.of("/bin/sh", "-c", code, "sh", NAME);
  }

  /** Whether the oracle puts the name there by itself. */
  private static boolean isFilledIn(String word) {
    return word.matches("([\\w.-]+=)?\\{\\}");
  }

  private static String quoted(String word) {
    return word.isEmpty()
        ? Shell.quote(word)
        : Stream.of(word.split("\\{\\}", -1))
            .map(part -> part.isEmpty() ? "" : Shell.quote(part))
            .collect(joining("\"$1\""));
  }
}
