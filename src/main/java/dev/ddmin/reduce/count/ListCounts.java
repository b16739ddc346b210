package dev.ddmin.reduce.count;

import static dev.ddmin.syntax.Category.ARGUMENTS;
import static dev.ddmin.syntax.Category.ENCLOSURE;
import static dev.ddmin.syntax.Category.PARAMETERS;
import static dev.ddmin.syntax.Category.SEQUENCE;

import dev.ddmin.input.Sequence;
import dev.ddmin.input.Sorted;
import dev.ddmin.input.Span;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code {"count": 2, "items": [7, 8]}}: numbers that stand close to a list or string so long. */
final class ListCounts {
  // So many bytes may lie between them, and more for each element: a large number is no accident.
  private static final int NEAR = 24;
  private static final int PER_ELEMENT = 16;

  private final Map<Integer, List<Numeral>> byValue;

  ListCounts(List<Numeral> numerals) {
    byValue = numerals.stream().collect(Collectors.groupingBy(Numeral::value));
  }

  /** The lists of the tree that a number may count. */
  Stream<Sequence> lists(Source source) {
    return source.tree().nodes().stream()
        .filter(node -> !node.isRoot() && byValue.containsKey(node.elements().size()))
        .filter(node -> node.isBracketed() || node.is(ENCLOSURE) || node.is(SEQUENCE))
        .filter(node -> !node.is(ARGUMENTS) && !node.is(PARAMETERS))
        .map(
            node -> {
              Sequence list = new Sequence();
              for (Node element : node.elements()) {
                list.add(element.start(), element.end(), list.size());
              }
              return list;
            });
  }

  /** Each list with its nearest number; and all lists of a size, with all their numbers. */
  List<Count> of(Stream<Sequence> lists) {
    List<Count> found = new ArrayList<>();
    Map<Integer, List<Sequence>> bySize =
        lists.collect(
            Collectors.groupingBy(Sequence::size, LinkedHashMap::new, Collectors.toList()));
    bySize.forEach(
        (size, alike) -> {
          Set<Numeral> all = new LinkedHashSet<>();
          for (Sequence list : size > 0 ? alike : List.<Sequence>of()) {
            List<Numeral> near = near(new Span(list.start(0), list.end(size - 1)), size);
            all.addAll(near);
            if (!near.isEmpty()) {
              found.add(new Count.Elements("list", near.subList(0, 1), List.of(list)));
            }
          }
          if (!all.isEmpty() && all.size() + alike.size() > 2) {
            found.add(new Count.Elements("lists", List.copyOf(all), alike));
          }
        });
    return found;
  }

  /** {@code write(fd, "hello", 5)}. */
  List<Count> strings(Source source) {
    List<Count> found = new ArrayList<>();
    for (Lexer lexer = new Lexer(source.text(), source.language()); lexer.hasNext(); ) {
      Lexer.Token token = lexer.next();
      if (token.kind() == Lexer.Kind.STRING) {
        Span body = new Span(token.start() + 1, token.end() - 1);
        // A key is not what is measured.
        boolean key = token.end() < source.text().length() && source.text().at(token.end()) == ':';
        near(body, body.length()).stream()
            .filter(numeral -> !key)
            .limit(1)
            .forEach(numeral -> found.add(new Count.Length(numeral, body)));
      }
    }
    return found;
  }

  /** The last two numbers of this value before a range, then the first after it. */
  private List<Numeral> near(Span range, int value) {
    List<Numeral> equal = byValue.getOrDefault(value, List.of());
    int before = Sorted.firstFrom(equal, numeral -> numeral.span().start(), range.start());
    int after = Sorted.firstFrom(equal, numeral -> numeral.span().start(), range.end());
    long reach = NEAR + (long) PER_ELEMENT * value;
    return Stream.of(before - 1, before - 2, after)
        .filter(i -> i >= 0 && i < equal.size())
        .map(equal::get)
        .filter(n -> n.span().end() <= range.start() || n.span().start() >= range.end())
        .filter(
            n -> Math.max(range.start() - n.span().end(), n.span().start() - range.end()) <= reach)
        .toList();
  }
}
