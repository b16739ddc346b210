package dev.ddmin.reduce.count;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Sequence;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.syntax.data.DataTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All the guesses at what the numbers of a text count, the weightiest first. */
public final class Counts {
  private static final int HEAD_BYTES = 1 << 15;
  private static final int MOST_BYTES = 1 << 20;
  // A larger text that is no source code is about to be halved, so its tree would be wasted.
  private static final int PARSED_BYTES = 1 << 17;
  // In source code, a smaller number is too often the size of something by chance.
  private static final int LEAST_IN_CODE = 8;
  private static final int LEAST = 4;

  private Counts() {}

  /** Those that are worth runs before anything else: large numbers, for much of the text. */
  public static List<Count> likely(Source source, Optional<DataTable> table) {
    Bytes text = source.text();
    boolean code = source.language().layout().isPresent();
    // The cells of a table are data.
    int head =
        table
            .filter(t -> t.head() > 0)
            .map(t -> t.rows().get(0).end(t.head() - 1))
            .orElse(HEAD_BYTES);
    List<Numeral> numerals =
        Numeral.decimal(text, Math.min(head, HEAD_BYTES)).stream()
            .filter(numeral -> numeral.value() >= (code ? LEAST_IN_CODE : LEAST))
            .toList();
    ListCounts lists = new ListCounts(numerals);
    List<Count> found = new ArrayList<>();
    table.ifPresent(
        t -> found.addAll(lists.of(t.rows().stream().map(rows -> below(rows, t.head())))));
    if (table.isEmpty() && text.length() <= (code ? MOST_BYTES : PARSED_BYTES)) {
      found.addAll(lists.of(lists.lists(source)));
    }
    if (!numerals.isEmpty()) {
      found.addAll(inHeaders(source, numerals, Math.min(head, HEAD_BYTES)));
    }
    return ranked(found.stream().filter(count -> count.weight() >= text.length() / 4));
  }

  /** Also those that are mostly chance, for when nothing else helps. */
  public static List<Count> all(Source source) {
    Bytes text = source.text();
    List<Numeral> numerals = Numeral.decimal(text, MOST_BYTES);
    if (numerals.isEmpty()) {
      return List.of();
    }
    ListCounts lists = new ListCounts(numerals);
    List<Count> found = new ArrayList<>(lists.of(lists.lists(source)));
    found.addAll(lists.strings(source));
    found.addAll(inHeaders(source, numerals, MOST_BYTES));
    return ranked(found.stream());
  }

  /** Source code has no header, but a message may be taken for code by its body. */
  private static List<Count> inHeaders(Source source, List<Numeral> numerals, int limit) {
    Bytes text = source.text();
    List<Count> found = new ArrayList<>(lengths(text, numerals, limit));
    if (source.language().layout().isEmpty()) {
      found.addAll(LineCounts.of(new Lines(text), numerals));
    } else {
      found.removeIf(
          count ->
              count.weight() < LEAST_IN_CODE
                  || (count instanceof Count.Length length
                      && length.body().end() < text.length() - 2));
    }
    return found;
  }

  /** Several messages with a length each are a list too, which no number counts. */
  private static List<Count> lengths(Bytes text, List<Numeral> decimal, int limit) {
    Lengths lengths = new Lengths(text);
    List<Count.Length> found =
        Stream.concat(decimal.stream(), Numeral.hexadecimal(text, limit).stream())
            .flatMap(numeral -> lengths.of(numeral).stream())
            .sorted(Comparator.comparingInt(length -> length.numeral().span().start()))
            .toList();
    List<Count.Length> chain = lengths.chain(found);
    List<Count> counts = new ArrayList<>();
    Stream.concat(chain.stream(), found.stream().filter(lengths::isPlausible))
        .distinct()
        .forEach(counts::add);
    Sequence messages = new Sequence();
    for (Count.Length message : chain) {
      messages.add(message.numeral().span().start(), message.body().end(), messages.size());
    }
    if (messages.size() > 1) {
      counts.add(new Count.Elements("messages", List.of(), List.of(messages)));
    }
    return counts;
  }

  private static Sequence below(Sequence rows, int head) {
    Sequence body = new Sequence();
    for (int i = head; i < rows.size(); i++) {
      body.add(rows.start(i), rows.end(i), body.size());
    }
    return body;
  }

  private static List<Count> ranked(Stream<Count> counts) {
    return counts.sorted(Comparator.comparingInt(count -> -count.weight())).toList();
  }
}
