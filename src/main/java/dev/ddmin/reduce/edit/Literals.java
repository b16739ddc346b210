package dev.ddmin.reduce.edit;

import static dev.ddmin.syntax.Category.CONTENT;

import dev.ddmin.input.Deltas;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Rewriter;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code {"id": "north-7", "ref": "north-7"}} to {@code {"id": "", "ref": ""}}: shrinks strings,
 * numbers and other leaves. Equal ones change together, so that a key and its reference still
 * match.
 */
final class Literals {
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\w.]*");

  private static final Pattern WORD = Pattern.compile("(?<![\\\\\\w])\\w+");

  // A shorter leaf that occurs once is left to the closing sweep.
  private static final int LONG = 32;

  private final Source source;
  private final List<Node> places;
  private final String text;
  private final boolean quoted;
  private final boolean content;
  private final List<Move> moves = new ArrayList<>();

  private Literals(Source source, List<Node> places) {
    this.source = source;
    this.places = places;
    this.text = source.text(places.get(0));
    this.quoted = text.length() > 2 && "\"'`".indexOf(text.charAt(0)) >= 0;
    this.content = places.get(0).is(CONTENT);
  }

  static Stream<Move> moves(Source source, int grain) {
    return Stream.concat(
        equalLeaves(source, grain).flatMap(Literals::all),
        grain > 1 ? Stream.empty() : sharedWords(source));
  }

  /** Deletes characters of long leaves, and of strings that occur more than once. */
  static Stream<Move> characters(Source source, int grain) {
    return equalLeaves(source, grain).flatMap(Literals::characters);
  }

  private static Stream<Literals> equalLeaves(Source source, int grain) {
    Map<String, List<Node>> equal = new LinkedHashMap<>();
    for (Node node : source.tree().nodes()) {
      if (node.isLeaf() && node.isNamed() && node.length() > 0 && isLiteral(source, node)) {
        equal.computeIfAbsent(source.text(node), text -> new ArrayList<>()).add(node);
      }
    }
    return equal.values().stream()
        .filter(places -> places.size() * places.get(0).length() >= grain)
        .map(places -> new Literals(source, places));
  }

  private static boolean isLiteral(Source source, Node leaf) {
    int first = source.text().at(leaf.start());
    return leaf.is(CONTENT)
        || leaf.length() > LONG
        || Character.isDigit(first)
        || "-\"'`".indexOf(first) >= 0;
  }

  /** {@code 'key' = 'key '} to {@code '' = ' '}: strings that are alike lose a word together. */
  private static Stream<Move> sharedWords(Source source) {
    Map<String, List<Span>> equal = new LinkedHashMap<>();
    for (Lexer lexer = new Lexer(source.text(), source.language()); lexer.hasNext(); ) {
      Lexer.Token token = lexer.next();
      if (token.kind() == Lexer.Kind.STRING) {
        for (Matcher word = WORD.matcher(source.text().latin1(token.start(), token.end()));
            word.find(); ) {
          Span span = new Span(word.start(), word.end()).plus(token.start());
          equal.computeIfAbsent(word.group(), w -> new ArrayList<>()).add(span);
        }
      }
    }
    return equal.values().stream()
        .filter(spans -> spans.size() > 1)
        .map(
            spans -> {
              Rewriter rewriter = new Rewriter(source);
              spans.forEach(span -> rewriter.replace(span.start(), span.end(), ""));
              return rewriter.move("word", new Key("word", spans.get(0), spans.get(0)));
            });
  }

  private Stream<Move> all() {
    if (NUMBER.matcher(text).matches()) {
      replace("0", "0");
      replace("1", "1");
      // A big number may only have to be big.
      replace("magnitude", text.replaceFirst("\\d.*", "1e" + text.replace("-", "").length()));
    } else if (quoted || content) {
      String quote = quoted ? text.substring(0, 1) : "";
      replace("empty", quote + quote);
      replace("letter", quote + "a" + quote);
    }
    if (places.size() > 1 && (quoted || content)) {
      Rewriter rewriter = new Rewriter(source);
      places.stream().map(Node::element).filter(Node::isElement).forEach(rewriter::delete);
      moves.add(rewriter.move("delete", Key.of("delete equal", places.get(0))));
    }
    return moves.stream();
  }

  private void replace(String kind, String by) {
    Rewriter rewriter = new Rewriter(source);
    places.forEach(place -> rewriter.replace(place, by));
    Key key = Key.of((places.size() > 1 ? "all " : "stub ") + kind, places.get(0));
    moves.add(rewriter.move(kind, key));
  }

  /** A move for each character, or for each of a thousand stretches of them. */
  private Stream<Move> characters() {
    Node first = places.get(0);
    if (text.length() <= LONG
        && (places.size() == 1 || text.length() <= 3 || !(quoted || content))) {
      return Stream.empty();
    }
    int margin = quoted ? 1 : 0;
    Deltas deltas =
        Deltas.split(
            source.text().slice(first.start() + margin, first.end() - margin),
            Encoding.UTF_8,
            Unit.CHAR);
    int step = deltas.size() / 1000 + 1;
    return IntStream.iterate(0, i -> i < deltas.size(), i -> i + step)
        .mapToObj(
            i -> {
              int from = margin + deltas.start(i);
              int to = margin + deltas.start(Math.min(i + step, deltas.size()));
              Edit.Builder edit = new Edit.Builder();
              places.forEach(place -> edit.delete(place.start() + from, place.start() + to));
              Key key = Key.of("characters", first.start() + from, first.start() + to);
              return new Move("", key, edit.build());
            });
  }
}
