package dev.ddmin.locate;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.Node;
import dev.ddmin.syntax.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Makes small edits of an input at random, from its own parts and those of the original. */
final class Variations {
  private static final int LONGEST_DONOR = 60;
  private static final int MOST_DONORS = 50_000;
  private static final List<String> PLAIN_WORDS = List.of("a", "x", "A", "0", "1", "2", "9", "10");
  private static final String SYMBOLS = " \n\t!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

  /** The ways to edit. */
  enum Kind {
    DELETE_CHAR,
    DELETE_TOKEN,
    DELETE_TOKENS,
    DELETE_NODE,
    HOIST_NODE,
    ONLY_NODE,
    CHANGE_CHAR,
    REPLACE_TOKEN,
    REPLACE_NODE,
    REPLACE_ALL,
    INSERT_TOKEN,
    INSERT_NODE,
    SWAP_NODES
  }

  /** An input with its parts. */
  record Base(Tree tree, List<Span> tokens) {
    static Base of(Tree tree) {
      List<Span> tokens = new ArrayList<>();
      Bytes text = tree.text();
      for (int at = 0; at < text.length(); at = tokens.get(tokens.size() - 1).end()) {
        tokens.add(new Span(at, Unit.TOKEN.next(text, Encoding.UTF_8, at)));
      }
      return new Base(tree, tokens);
    }

    String text(Span span) {
      return tree.text().latin1(span.start(), span.end());
    }
  }

  /** An edited input. The texts are what the edit took out and what it put in, as Latin-1. */
  record Variation(Bytes input, Kind kind, String removed, String added) {}

  private final Random random;
  // Texts that may stand in for each other, by a class of tokens or a place in the grammar.
  private final Map<String, List<String>> donors = new HashMap<>();
  private final Set<String> known = new HashSet<>();

  Variations(Random random) {
    this.random = random;
    PLAIN_WORDS.forEach(word -> donate(classOf(word), word));
    SYMBOLS
        .chars()
        .mapToObj(Character::toString)
        .forEach(symbol -> donate(classOf(symbol), symbol));
  }

  /** Its tokens and nodes may go into other inputs. */
  void learnFrom(Base base) {
    for (Span token : base.tokens.subList(0, Math.min(MOST_DONORS, base.tokens.size()))) {
      donate(classOf(base.text(token)), base.text(token));
      donate("token", base.text(token));
    }
    base.tree.nodes().stream()
        .limit(MOST_DONORS)
        .filter(node -> node.length() <= LONGEST_DONOR)
        .forEach(node -> rolesOf(node).forEach(role -> donate(role, base.tree.text(node))));
  }

  /** A word that the program looks for. */
  void learnWord(String word) {
    donate("quoted", word);
  }

  Optional<Variation> next(Base base) {
    if (base.tokens.isEmpty()) {
      return Optional.empty();
    }
    Kind kind = pick(List.of(Kind.values()));
    int index = random.nextInt(base.tokens.size());
    Span token = base.tokens.get(index);
    int at = token.start() + random.nextInt(token.end() - token.start());
    Span last = base.tokens.get(Math.min(base.tokens.size() - 1, index + 1 + random.nextInt(3)));
    Node node = pick(base.tree.nodes());
    Optional<Variation> made =
        switch (kind) {
          case DELETE_CHAR -> replace(base, kind, new Span(at, at + 1), "");
          case DELETE_TOKEN -> replace(base, kind, token, "");
          case DELETE_TOKENS -> replace(base, kind, new Span(token.start(), last.end()), "");
          case DELETE_NODE -> replace(base, kind, node.span(), "");
          case HOIST_NODE ->
              replace(base, kind, node.span(), base.tree.text(pick(base.tree.subtree(node))));
          case ONLY_NODE ->
              replace(
                  base,
                  kind,
                  new Span(0, base.tree.text().length()),
                  random.nextBoolean() ? base.tree.text(node) : donor(pick(rolesOf(node))));
          case CHANGE_CHAR ->
              replace(base, kind, new Span(at, at + 1), near(base.tree.text().at(at)));
          case REPLACE_TOKEN -> replace(base, kind, token, like(base.text(token)));
          case REPLACE_NODE -> replace(base, kind, node.span(), donor(pick(rolesOf(node))));
          case REPLACE_ALL -> replaceAll(base, base.text(token));
          case INSERT_TOKEN ->
              insert(base, kind, token, random.nextInt(4) == 0 ? base.text(token) : donor("token"));
          case INSERT_NODE -> insert(base, kind, node.span(), donor(pick(rolesOf(node))));
          case SWAP_NODES -> swap(base, node);
        };
    return made.filter(variation -> !variation.input.equals(base.tree.text()));
  }

  private Optional<Variation> insert(Base base, Kind kind, Span beside, String text) {
    String own = base.text(beside);
    String gap = kind == Kind.INSERT_NODE ? pick(List.of("", " ", ",", "\n")) : "";
    return replace(base, kind, beside, random.nextBoolean() ? own + gap + text : text + gap + own)
        .map(made -> new Variation(made.input, kind, own, text));
  }

  /** Quotes and names come in pairs. */
  private Optional<Variation> replaceAll(Base base, String token) {
    String other = like(token);
    Edit.Builder edit = new Edit.Builder();
    base.tokens.stream()
        .filter(span -> base.text(span).equals(token))
        .forEach(span -> edit.replace(span.start(), span.end(), Bytes.ofLatin1(other)));
    return Optional.of(
        new Variation(edit.build().apply(base.tree.text()), Kind.REPLACE_ALL, token, other));
  }

  private Optional<Variation> swap(Base base, Node node) {
    return node.sibling(1 + random.nextInt(2))
        .filter(other -> node.end() <= other.start())
        .flatMap(
            other ->
                replace(
                    base,
                    Kind.SWAP_NODES,
                    new Span(node.start(), other.end()),
                    base.tree.text(other)
                        + base.text(new Span(node.end(), other.start()))
                        + base.tree.text(node)));
  }

  private static Optional<Variation> replace(Base base, Kind kind, Span span, String text) {
    Edit edit = new Edit.Builder().replace(span.start(), span.end(), Bytes.ofLatin1(text)).build();
    return Optional.of(new Variation(edit.apply(base.tree.text()), kind, base.text(span), text));
  }

  private String like(String token) {
    return donor(
        random.nextInt(4) == 0 && donors.containsKey("quoted") ? "quoted" : classOf(token));
  }

  private String near(int code) {
    int changed =
        switch (random.nextInt(4)) {
          case 0 -> code + 1;
          case 1 -> code - 1;
          case 2 -> Character.isLetter(code) ? code ^ ' ' : '0' + random.nextInt(10);
          default -> pick(PLAIN_WORDS).charAt(0);
        };
    return Character.toString(changed & 0xff);
  }

  private String donor(String role) {
    return pick(donors.getOrDefault(role, PLAIN_WORDS));
  }

  private void donate(String role, String text) {
    if (text.length() <= LONGEST_DONOR && known.add(role + "\0" + text)) {
      donors.computeIfAbsent(role, any -> new ArrayList<>()).add(text);
    }
  }

  /** A node may give way to one of its kind, or to one that has a like parent. */
  private static List<String> rolesOf(Node node) {
    return node.isNamed()
        ? List.of("is " + node.kind(), "named in " + node.parent().kind())
        : List.of("in " + node.parent().kind());
  }

  private static String classOf(String token) {
    char first = token.charAt(0);
    return Character.isDigit(first) ? "number" : Unit.isWord(first) ? "word" : "symbol";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
