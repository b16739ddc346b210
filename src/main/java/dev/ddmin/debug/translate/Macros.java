package dev.ddmin.debug.translate;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.tool.Cc;
import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the user's preprocessor makes of the source, which is itself parsed as it is written. */
final class Macros {
  private static final String MARK = "ddmin_mark";
  private static final Pattern PARAMETER = Pattern.compile("\\bddmin_argument(\\d+)\\b");
  private static final Pattern CONDITIONAL =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*(?:if|el|endif)(?:\\\\\\r?\\n|[^\\n])*");

  private final Parser parser;
  private final Map<String, String> expansions = new HashMap<>();

  /** Asks, for every name and every call in the source, whether it is a macro. */
  Macros(Syntax root, Cc compiler, Parser parser) {
    this.parser = parser;
    List<String> uses = root.subtree().flatMap(node -> use(node).stream()).distinct().toList();
    String probes = uses.stream().map(use -> "\n" + MARK + " " + use).collect(joining());
    String[] expanded =
        compiler
            .compile(root.text() + "\n" + probes + "\n", "-E", "-P")
            .out()
            .text()
            .split(MARK, -1);
    for (int i = 0; i < uses.size() && expanded.length == uses.size() + 1; i++) {
      if (!expanded[i + 1].strip().equals(uses.get(i))) {
        expansions.put(uses.get(i), expanded[i + 1].strip());
      }
    }
  }

  /** The text with blanks for each #if and the like, and for the lines that it leaves out. */
  static String withoutConditionals(String text, Cc compiler) {
    List<MatchResult> directives = CONDITIONAL.matcher(text).results().toList();
    if (directives.isEmpty()) {
      return text;
    }
    String marked = CONDITIONAL.matcher(text).replaceAll(line -> "$0\n" + MARK + line.end() + "_");
    String kept = compiler.compile(marked, "-E", "-P", "-C").out().text();
    StringBuilder result = new StringBuilder(text);
    for (int i = 0; i < directives.size(); i++) {
      int end = directives.get(i).end();
      if (!kept.contains(MARK + end + "_")) {
        end = i + 1 < directives.size() ? directives.get(i + 1).start() : text.length();
      }
      int start = directives.get(i).start();
      result.replace(start, end, text.substring(start, end).replaceAll("[^\\n]", " "));
    }
    return result.toString();
  }

  String typeName(Syntax name) {
    return expansions.getOrDefault(name.text(), name.text());
  }

  /** The expression that a name or a call stands for, if it is a macro. */
  Optional<Syntax> expand(Syntax syntax) {
    Optional<String> expansion = use(syntax).filter(use -> syntax.isSource()).map(expansions::get);
    if (expansion.isEmpty()) {
      return Optional.empty();
    }
    // In brackets a name could be taken for a cast, and a string cannot.
    String code = PARAMETER.matcher(expansion.get()).replaceAll("(\"ddmin $1\")");
    Tree tree = parser.parse(Bytes.utf8("int f() { return " + code + "; }"));
    List<Syntax> statements = Syntax.of(tree).part(0).lastPart().parts();
    Untranslatable.unless(tree.errors().orElse(1) == 0 && statements.size() == 1);
    List<Syntax> arguments = syntax.is("call_expression") ? syntax.part(1).parts() : List.of();
    return Optional.of(new Syntax(tree, statements.get(0).part(0).node(), Optional.of(arguments)));
  }

  /** The argument in the source for which a part of an expansion stands. */
  static Optional<Syntax> argument(Syntax syntax) {
    return syntax
        .macroArguments()
        .filter(any -> syntax.text().matches("\"ddmin \\d+\""))
        .map(arguments -> arguments.get(Integer.parseInt(syntax.text().replaceAll("\\D", ""))));
  }

  private static Optional<String> use(Syntax syntax) {
    if (syntax.is("identifier") || syntax.is("type_identifier")) {
      return Optional.of(syntax.text());
    }
    if (syntax.is("call_expression")
        && syntax.parts().size() == 2
        && syntax.part(0).is("identifier")) {
      return Optional.of(
          IntStream.range(0, syntax.part(1).parts().size())
              .mapToObj(i -> "ddmin_argument" + i)
              .collect(joining(",", syntax.part(0).text() + "(", ")")));
    }
    return Optional.empty();
  }
}
