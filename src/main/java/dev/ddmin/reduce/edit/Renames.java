package dev.ddmin.reduce.edit;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code int total; use(total)} to {@code int a; b(a)}: gives names the shortest free spelling. */
final class Renames {
  // Two-letter words that some language reserves.
  private static final Set<String> RESERVED =
      Set.of(
          "as", "at", "by", "do", "fi", "fn", "go", "if", "in", "is", "no", "of", "on", "or", "to");

  private final Source source;
  private final Set<String> taken = new HashSet<>(RESERVED);
  private int issued;

  private Renames(Source source) {
    this.source = source;
    new Lexer(source.text(), source.language())
        .forEachRemaining(
            token -> {
              if (token.end() - token.start() <= 3) {
                take(source.text().latin1(token.start(), token.end()));
              }
            });
  }

  static Stream<Move> moves(Source source) {
    Map<String, List<Node>> words = new LinkedHashMap<>();
    source
        .names()
        .words()
        .forEach(
            word -> words.computeIfAbsent(source.text(word), w -> new ArrayList<>()).add(word));
    Set<String> declared =
        source.names().declarations().stream()
            .map(d -> source.text(d.name()))
            .collect(Collectors.toSet());
    Renames renames = new Renames(source);
    List<Key> keys = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    List<Move> moves = new ArrayList<>();
    words.forEach(
        (word, places) -> {
          if (declared.contains(word)) {
            String name = renames.fresh(word);
            if (name.length() < word.length()) {
              renames.take(name);
              keys.add(Key.of("rename", places.get(0)));
              edits.add(renames.edit(places, name));
            }
          }
        });
    // A name from elsewhere, such as a library's, seldom may change; each is asked about alone.
    words.forEach(
        (word, places) -> {
          String name = renames.fresh(word);
          Node first = places.get(0);
          if (!declared.contains(word) && !first.kind().contains("primitive")) {
            moves.add(
                Move.single(
                    source, "foreign", Key.of("rename", first), renames.edit(places, name)));
          }
          String prefix = word.replaceFirst("(?s)[^_$].*", "");
          if (!prefix.isEmpty()) {
            moves.add(
                Move.single(
                    source,
                    "prefixed",
                    Key.of("prefix", first),
                    renames.edit(places, prefix + name)));
          }
        });
    moves.add(Move.bulk(source, "declared", keys, edits));
    return moves.stream();
  }

  /** The next free name, with the old one's capital or sigil: some languages mind. */
  private String fresh(String old) {
    while (taken.contains(spell(issued))) {
      issued++;
    }
    String name = spell(issued);
    String sigil = "%@".indexOf(old.charAt(0)) >= 0 ? old.substring(0, 1) : "";
    return sigil + (Character.isUpperCase(old.charAt(0)) ? name.toUpperCase(Locale.ROOT) : name);
  }

  private void take(String name) {
    taken.add(name.replaceFirst("^[%@]", "").toLowerCase(Locale.ROOT));
  }

  private static String spell(int number) {
    StringBuilder name = new StringBuilder();
    for (int rest = number; rest >= 0; rest = rest / 26 - 1) {
      name.insert(0, (char) ('a' + rest % 26));
    }
    return name.toString();
  }

  private Edit edit(List<Node> places, String name) {
    Rewriter rewriter = new Rewriter(source);
    places.forEach(place -> rewriter.replace(place, name));
    return rewriter.edit();
  }
}
