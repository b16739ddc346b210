package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.PRIMITIVE;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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

  /** The names that the text declares, the commonest first, so that they get the shortest. */
  static Stream<Move> declared(Source source) {
    Renames renames = new Renames(source);
    List<Move> moves = new ArrayList<>();
    for (List<Node> places : words(source, true)) {
      String word = source.text(places.get(0));
      String name = renames.fresh(word);
      if (name.length() < word.length() && !isSpecial(source, word)) {
        renames.take(name);
        moves.add(renames.move("", "rename", places, name));
      }
    }
    return moves.stream();
  }

  /** A name from elsewhere, such as a library's, seldom may change. */
  static Stream<Move> foreign(Source source) {
    Renames renames = new Renames(source);
    List<Move> moves = new ArrayList<>();
    for (boolean declared : List.of(false, true)) {
      for (List<Node> places : words(source, declared)) {
        String word = source.text(places.get(0));
        String name = renames.fresh(word);
        if (declared ? isSpecial(source, word) : !places.get(0).is(PRIMITIVE)) {
          moves.add(renames.move("foreign", "rename", places, name));
        }
        String prefix = word.replaceFirst("(?s)[^_$].*", "");
        if (!prefix.isEmpty()) {
          moves.add(renames.move("prefixed", "prefix", places, prefix + name).likely(0.1));
        }
      }
    }
    return moves.stream();
  }

  /** A short name that the text does not hold. */
  static String unused(Source source) {
    return new Renames(source).fresh("a");
  }

  private static boolean isSpecial(Source source, String word) {
    return source.language().isEntry(word) || source.language().isImplicit(word);
  }

  private static List<List<Node>> words(Source source, boolean declared) {
    Map<String, List<Node>> words = new LinkedHashMap<>();
    for (Node word : source.names().words()) {
      words.computeIfAbsent(source.text(word), w -> new ArrayList<>()).add(word);
    }
    return words.values().stream()
        .filter(places -> places.stream().anyMatch(source.names()::isDeclared) == declared)
        .sorted(Comparator.comparingInt(places -> -places.size()))
        .toList();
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

  private Move move(String kind, String action, List<Node> places, String name) {
    Rewriter rewriter = new Rewriter(source);
    places.forEach(place -> rewriter.replace(place, name));
    return rewriter.move(kind, Key.of(action, places.get(0)));
  }
}
