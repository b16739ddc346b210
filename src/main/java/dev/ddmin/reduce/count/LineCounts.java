package dev.ddmin.reduce.count;

import dev.ddmin.input.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** {@code p cnf 7 12}: numbers in a header line that count the lines below, or their words. */
final class LineCounts {
  private static final int WIDEST_HEADER = 8;
  // What is counted starts within so many lines, unless it is the first numbers after a header.
  private static final int NEAR = 3;
  private static final int LONGEST_HEADER = 64;
  private static final int LONGEST_RECORD = 4;
  private static final int CHANNELS = 3;
  // In a long text many numbers fit by chance. The guesses may cover it so many times in all.
  private static final long COVERS = 16;

  private final Lines lines;
  private final List<Count> found = new ArrayList<>();
  // The lines that follow counted sections, where another section or header may start.
  private final TreeSet<Integer> sectionEnds = new TreeSet<>();
  private long covered;

  private LineCounts(Lines lines) {
    this.lines = lines;
  }

  static List<Count> of(Lines lines, List<Numeral> numerals) {
    LineCounts counts = new LineCounts(lines);
    int line = 0;
    for (Numeral numeral : numerals) {
      while (lines.end(line) <= numeral.span().start()) {
        line++;
      }
      if (counts.covered <= COVERS * lines.count()) {
        counts.guess(numeral, line);
      }
    }
    return counts.found;
  }

  private void guess(Numeral numeral, int line) {
    int value = numeral.value();
    if (lines.width(line) > value && lines.width(line) <= value + 2) {
      Sequence rest = lines.words(numeral.span().end(), line);
      add("rest", numeral, rest.size() == value ? List.of(rest) : List.of());
    }
    if (isTotal(line, value)) {
      add("above", numeral, groups(line - value, value, above -> above + 1).stream().toList());
    }
    if (!isHeader(line)) {
      return;
    }
    List<Sequence> rows = section(line, value).or(() -> records(line, value)).stream().toList();
    List<Sequence> columns = columns(line, value);
    add("lines", numeral, rows);
    add("words", numeral, columns);
    if (!rows.isEmpty() && columns.size() == value) {
      List<Sequence> both = new ArrayList<>(columns);
      both.addAll(rows);
      add("square", numeral, both);
    }
    boolean toEnd = rows.stream().anyMatch(r -> r.end(value - 1) == lines.end(lines.count() - 1));
    if (!toEnd && columns.isEmpty() && line < LONGEST_HEADER) {
      add("wrapped", numeral, wrapped(line, value).stream().toList());
    }
  }

  private void add(String unit, Numeral numeral, List<Sequence> lists) {
    if (!lists.isEmpty()) {
      found.add(new Count.Elements(unit, List.of(numeral), lists));
    }
  }

  /** A last line of another kind may count those above it, with or without their header. */
  private boolean isTotal(int line, int value) {
    return line == lines.count() - 1
        && value > Math.max(NEAR, line - NEAR)
        && value <= line
        && !lines.tag(line).equals(lines.tag(line - 1));
  }

  /** In the midst of like lines, a number is data. */
  private boolean isHeader(int line) {
    int width = lines.width(line);
    String tag = lines.tag(line);
    if (line < NEAR || sectionEnds.contains(line) || !tag.equals(lines.tag(line - 1))) {
      return width <= WIDEST_HEADER;
    }
    return lines.startsWithNumber(line)
        ? width <= NEAR && width != lines.width(line - 1)
        : width <= WIDEST_HEADER && !tag.equals(lines.tag(line + 1));
  }

  /** So many lines that end where the text does, or where lines of another kind begin. */
  private Optional<Sequence> section(int header, int value) {
    IntStream firstNumbers =
        IntStream.range(header + 1, header + LONGEST_HEADER)
            .filter(lines::startsWithNumber)
            .limit(1);
    IntStream afterOthers =
        sectionEnds.tailSet(header + 1).stream().limit(NEAR).mapToInt(Integer::intValue);
    return IntStream.concat(
            IntStream.concat(afterOthers, IntStream.rangeClosed(header + 1, header + NEAR)),
            firstNumbers)
        .filter(first -> first + value <= lines.count())
        .filter(first -> isSection(first, first + value) || leavesRest(header, first, value))
        .boxed()
        .findFirst()
        .flatMap(first -> groups(first, value, line -> line + 1));
  }

  private boolean isSection(int from, int to) {
    return to == lines.count()
        || (lines.startsParagraph(to)
            && IntStream.range(from + 1, to).noneMatch(lines::startsParagraph))
        || isRun(from, to, lines::tag)
        || isRun(from, to, lines::width);
  }

  private static boolean isRun(int from, int to, IntFunction<Object> shape) {
    Object first = shape.apply(from);
    return !shape.apply(to).equals(first)
        && IntStream.range(from, to).allMatch(line -> shape.apply(line).equals(first));
  }

  /** Whether another number of the header counts all the lines after these. */
  private boolean leavesRest(int header, int first, int value) {
    return first == header + 1 && others(header, value).contains(lines.count() - first - value);
  }

  private List<Integer> others(int header, int value) {
    List<Integer> others = lines.numbers(header);
    others.remove(Integer.valueOf(value));
    return others;
  }

  /** So many records up to the end: of a few lines each, or each with a header of its own. */
  private Optional<Sequence> records(int header, int value) {
    int rest = lines.count() - header - 1;
    if (rest > value && rest % value == 0 && rest / value <= LONGEST_RECORD) {
      return groups(header + 1, value, line -> line + rest / value);
    }
    for (int position = 0; position < Math.min(NEAR, lines.width(header + 1)); position++) {
      for (int extra = 1; extra < NEAR; extra++) {
        IntUnaryOperator next = afterRecord(position, extra);
        int line = header + 1;
        int count = 0;
        for (; count < value && line < lines.count(); count++) {
          line = next.applyAsInt(line);
        }
        if (count == value && line == lines.count()) {
          return groups(header + 1, value, next);
        }
      }
    }
    return Optional.empty();
  }

  private IntUnaryOperator afterRecord(int position, int extra) {
    return line -> {
      boolean counts = lines.width(line) <= NEAR && position < lines.width(line);
      int length = counts ? lines.numbers(line).get(position) : -1;
      return length < 0 ? Integer.MAX_VALUE : line + extra + length;
    };
  }

  private Optional<Sequence> groups(int first, int count, IntUnaryOperator next) {
    Sequence groups = new Sequence();
    int line = first;
    while (groups.size() < count) {
      int end = next.applyAsInt(line);
      groups.add(lines.start(line), lines.end(end - 1), groups.size());
      line = end;
    }
    sectionEnds.add(line);
    covered += line - first;
    return Optional.of(groups);
  }

  /**
   * So many groups of numbers up to the end, wherever their lines break. A group is one number, or
   * as many as the header also says, as in an image, where each may be a red, a green and a blue.
   */
  private Optional<Sequence> wrapped(int header, int value) {
    List<Integer> others = others(header, value);
    others.add(1);
    for (int first = header + 1; first < header + NEAR && lines.startsWithNumber(first); first++) {
      int words = lines.wordsFrom(first);
      int size = words / value;
      if (size > 0
          && words % value == 0
          && others.stream().anyMatch(n -> size == n || size == CHANNELS * n)) {
        return Optional.of(lines.wordGroups(first, size));
      }
    }
    return Optional.empty();
  }

  /** The next lines with so many words each, or so many characters in their one word. */
  private List<Sequence> columns(int header, int value) {
    List<Sequence> lists = new ArrayList<>();
    for (int line = header + 1; line < lines.count(); line++) {
      Sequence list = new Sequence();
      if (lines.width(line) == value) {
        list = lines.words(lines.start(line), line);
      } else if (lines.width(line) == 1) {
        list = lines.characters(line);
      }
      if (list.size() == value) {
        lists.add(list);
      } else if (!lists.isEmpty() || line >= header + NEAR) {
        break;
      }
    }
    return lists;
  }
}
