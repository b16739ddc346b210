package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.Lexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Builds a tree for any bytes by pairing brackets and tags. A bracket without a partner is an
 * ordinary token. Its kinds start with a colon, which keeps them apart from every grammar's.
 */
final class BracketParser {
  static final String WORD = ":word";
  static final String ELEMENT = ":element";
  static final String TAG = ":tag";
  static final String CHUNK = ":chunk";

  // Beyond this size, small neighbours merge into chunks, which bounds the number of nodes.
  private static final int FINE_BYTES = 8 << 20;
  private static final int CHUNKS = 1 << 14;
  private static final List<String> SYMBOLS =
      IntStream.range(0, 128).mapToObj(Character::toString).toList();

  /** Where an opening bracket or tag lies on the stack, and what would close it. */
  private record Opener(int height, String closer) {}

  private final Bytes text;
  private final Splitter splitter;
  private final boolean markup;
  private final int grain;
  private final List<Node> stack = new ArrayList<>();
  private final Deque<Opener> openers = new ArrayDeque<>();
  private final Map<String, Integer> awaited = new HashMap<>();
  private int unpaired;

  private BracketParser(Bytes text, int start, int end, Language language) {
    this.text = text;
    this.splitter = new Splitter(text, language);
    this.grain = end - start > FINE_BYTES ? (end - start) / CHUNKS : 0;
    int first = start == 0 ? Encoding.UTF_8.markLength(text) : start;
    while (first < end && Unit.isBlank(text.at(first))) {
      first++;
    }
    this.markup = first < end && text.at(first) == '<';
  }

  /** The node for a range of the text. */
  static Node parse(Bytes text, int start, int end, Language language) {
    BracketParser parser = new BracketParser(text, start, end, language);
    new Lexer(text, start, end, language).forEachRemaining(parser::shift);
    List<Node> parts = parser.grain > 0 ? parser.stack : parser.splitter.split(parser.stack, true);
    return new Node(":text", true, start, end, parts);
  }

  static int countUnpaired(Bytes text, Language language) {
    BracketParser parser = new BracketParser(text, 0, text.length(), language);
    new Lexer(text, language).forEachRemaining(parser::shift);
    return parser.unpaired + parser.openers.size();
  }

  static boolean isStatement(String kind) {
    return kind.equals(Splitter.STATEMENT) || kind.equals(Splitter.LINE);
  }

  private void shift(Token token) {
    if (token.kind() != Lexer.Kind.SYMBOL) {
      String kind =
          switch (token.kind()) {
            case WORD -> WORD;
            case STRING -> ":string";
            default -> ":comment";
          };
      push(new Node(kind, true, token.start(), token.end(), List.of()));
      return;
    }
    String symbol = SYMBOLS.get(text.at(token.start()));
    Node leaf = new Node(symbol, !symbol.equals(","), token.start(), token.end(), List.of());
    int pair = (markup ? "<" : "([{").indexOf(symbol);
    if (pair >= 0) {
      open(leaf, SYMBOLS.get(markup ? '>' : ")]}".charAt(pair)));
    } else if (awaited.getOrDefault(symbol, 0) == 0) {
      unpaired += (markup ? ">" : ")]}\"").contains(symbol) ? 1 : 0;
      push(leaf);
    } else if (markup) {
      tag(close(symbol, leaf));
    } else {
      List<Node> parts = close(symbol, leaf);
      push(enclose(":" + parts.get(0).kind() + symbol, parts));
    }
  }

  private void tag(List<Node> parts) {
    int start = parts.get(0).start();
    int end = parts.get(parts.size() - 1).end();
    boolean closing = text.at(start + 1) == '/';
    int from = start + (closing ? 2 : 1);
    int to = from;
    while (to < end - 1 && !Unit.isBlank(text.at(to)) && "/<".indexOf(text.at(to)) < 0) {
      to++;
    }
    String closer = "/" + text.latin1(from, to).toLowerCase(Locale.ROOT);
    Node tag =
        Node.over(TAG, grain > 0 ? List.of(leafOver(CHUNK, start, end)) : splitter.tag(parts, to));
    if (closing && awaited.getOrDefault(closer, 0) > 0) {
      push(enclose(ELEMENT, close(closer, tag)));
    } else if (!closing && text.at(end - 2) != '/' && Unit.isWord(text.at(from))) {
      open(tag, closer);
    } else {
      unpaired += closing ? 1 : 0;
      push(tag);
    }
  }

  private void open(Node opener, String closer) {
    openers.push(new Opener(stack.size(), closer));
    awaited.merge(closer, 1, Integer::sum);
    stack.add(opener);
  }

  /** Takes all from the matching opener on off the stack. Openers above it stay unpaired. */
  private List<Node> close(String closer, Node last) {
    Opener opener;
    do {
      opener = openers.pop();
      unpaired += opener.closer.equals(closer) ? 0 : 1;
      awaited.merge(opener.closer, -1, Integer::sum);
    } while (!opener.closer.equals(closer));
    List<Node> top = stack.subList(opener.height, stack.size());
    List<Node> parts = new ArrayList<>(top);
    top.clear();
    parts.add(last);
    return parts;
  }

  private Node enclose(String kind, List<Node> parts) {
    Node opener = parts.get(0);
    Node closer = parts.get(parts.size() - 1);
    if (closer.end() - opener.start() < grain) {
      return leafOver(CHUNK, opener.start(), closer.end());
    }
    List<Node> inner = parts.subList(1, parts.size() - 1);
    List<Node> children = new ArrayList<>();
    children.add(Splitter.fixed(opener));
    children.addAll(grain > 0 || markup ? inner : splitter.split(inner, false));
    children.add(Splitter.fixed(closer));
    return Node.over(kind, children);
  }

  private void push(Node node) {
    int top = stack.size() - 1;
    if (grain > 0
        && node.isLeaf()
        && top > (openers.isEmpty() ? -1 : openers.element().height)
        && !endsChunk(stack.get(top), node)) {
      stack.set(top, leafOver(CHUNK, stack.get(top).start(), node.end()));
    } else {
      stack.add(node);
    }
  }

  /** A full chunk ends where it does least harm: after a separator or at the end of a line. */
  private boolean endsChunk(Node chunk, Node next) {
    if (!chunk.isLeaf() || chunk.length() >= 4 * grain) {
      return true;
    }
    return chunk.length() >= grain
        && (",;>".indexOf(text.at(chunk.end() - 1)) >= 0 || splitter.breaksLine(chunk, next));
  }

  private static Node leafOver(String kind, int start, int end) {
    return new Node(kind, true, start, end, List.of());
  }
}
