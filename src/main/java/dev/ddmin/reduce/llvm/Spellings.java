package dev.ddmin.reduce.llvm;

import static dev.ddmin.syntax.Category.DECLARES;
import static dev.ddmin.syntax.Category.HOISTED;

import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gives names the shortest free spelling, or none where nothing uses them. */
public final class Spellings {
  // The general analysis of names does not follow a longer one, nor one in quotes.
  private static final int LONGEST_PLAIN = 200;

  private final Source source;
  private final Ir ir;
  private final List<Move> moves = new ArrayList<>();

  private Spellings(Source source) {
    this.source = source;
    this.ir = new Ir(source.tree());
  }

  /** The names that hide their uses from the other passes. */
  public static Stream<Move> awkward(Source source) {
    Spellings spellings = new Spellings(source);
    spellings.globals(name -> name.endsWith("\"") || name.length() > LONGEST_PLAIN);
    return spellings.moves.stream();
  }

  public static Stream<Move> all(Source source) {
    Spellings spellings = new Spellings(source);
    spellings.globals(name -> !name.startsWith("@llvm."));
    spellings.ir.functions().forEach(spellings::locals);
    return spellings.moves.stream();
  }

  private void globals(Predicate<String> chosen) {
    for (String kind : List.of("global", "type_name", "metadata")) {
      Map<String, List<Node>> places = ir.occurrences(kind);
      Map<String, UnusedNames> supplies = new HashMap<>();
      places.forEach(
          (name, leaves) -> {
            boolean numbers = name.startsWith("!");
            if (chosen.test(name)
                && (!numbers || Ir.isNumbered(name))
                && leaves.stream().anyMatch(leaf -> leaf.is(DECLARES))) {
              supplies
                  .computeIfAbsent(
                      name.substring(0, 1), s -> new UnusedNames(places.keySet(), s, numbers))
                  .shorter(name)
                  .ifPresent(shorter -> rename(kind, leaves, shorter));
            }
          });
    }
  }

  /** Blocks get numbers, for those may then go unwritten. */
  private void locals(Function function) {
    Set<String> taken = function.names();
    UnusedNames letters = new UnusedNames(taken, "%", false);
    UnusedNames numbers = new UnusedNames(taken, "%", true);
    function.values.forEach(
        (name, leaf) -> {
          if (function.uses(name).isEmpty()) {
            int end =
                leaf.is(HOISTED) ? leaf.sibling(2).map(Node::start).orElse(leaf.end()) : leaf.end();
            Rewriter rewriter = new Rewriter(source).replace(leaf.start(), end, "");
            moves.add(rewriter.move("unused", Key.of("unname", leaf)));
          } else {
            letters.shorter(name).ifPresent(to -> rename("local", withUses(function, leaf), to));
          }
        });
    for (Block block : function.blocks) {
      Optional<Node> label = block.label();
      if (label.isPresent() && !Ir.isNumbered(block.name)) {
        numbers
            .shorter(block.name)
            .ifPresent(to -> rename("local", withUses(function, label.get()), to));
      } else if (label.isPresent()) {
        // The low guess makes it wait, for blocks without labels are hard to follow through edits.
        Rewriter rewriter = new Rewriter(source).delete(label.get());
        moves.add(rewriter.move("label", Key.of("delete", label.get())).likely(0.1));
      }
    }
  }

  private List<Node> withUses(Function function, Node name) {
    return Stream.concat(Stream.of(name), function.uses(ir.name(name)).stream()).toList();
  }

  private void rename(String kind, List<Node> leaves, String name) {
    Rewriter rewriter = new Rewriter(source);
    leaves.forEach(leaf -> rewriter.replace(leaf, Ir.spelled(leaf, name)));
    moves.add(rewriter.move(kind, Key.of("rename", leaves.get(0))));
  }
}
