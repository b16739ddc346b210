package dev.ddmin.locate;

import dev.ddmin.coverage.Line;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Span;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A condition of the program's that is made to come out one way, whatever it finds.
 *
 * @param line where it starts
 * @param span its bytes in that file
 */
public record Forcing(Line line, Span span, boolean value) {
  private static final Set<String> BRANCHES =
      Set.of("if_statement", "elif_clause", "ternary_expression", "conditional_expression");
  private static final String LOOP = "while_statement";

  /** Both ways for each condition of a file in Python or JavaScript; for a loop, only out. */
  public static List<Forcing> allIn(Path file, Tree tree) {
    List<Forcing> all = new ArrayList<>();
    int line = 1;
    int counted = 0;
    for (Node node : tree.nodes()) {
      if (isCondition(node)) {
        for (; counted < node.start(); counted++) {
          line += tree.text().at(counted) == '\n' ? 1 : 0;
        }
        all.add(new Forcing(new Line(file, line), node.span(), false));
        if (!node.parent().kind().equals(LOOP)) {
          all.add(new Forcing(new Line(file, line), node.span(), true));
        }
      }
    }
    return all;
  }

  /** The file's text with this change. The condition still runs, for its side effects. */
  public Bytes applyTo(Bytes source) {
    boolean python = line.file().toString().endsWith(".py");
    String rest = python ? (value ? " or True" : " and False") : (value ? " || true" : " && false");
    return new Edit.Builder()
        .replace(
            span.start(),
            span.end(),
            Bytes.ofLatin1("((" + source.latin1(span.start(), span.end()) + ")" + rest + ")"))
        .build()
        .apply(source);
  }

  private static boolean isCondition(Node node) {
    String parent = node.parent().kind();
    if (!node.isNamed() || !(BRANCHES.contains(parent) || parent.equals(LOOP))) {
      return false;
    }
    return node.sibling(-1)
        .map(before -> Set.of("if", "elif", "while").contains(before.kind()))
        .orElse(parent.equals("ternary_expression"));
  }
}
