package dev.ddmin.report.live;

import dev.ddmin.message.Text;
import dev.ddmin.process.Terminal.Size;
import dev.ddmin.report.live.Line.Style;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The course of one search, laid out for the room there is. It belongs to one thread. */
public final class Panel {
  private static final Duration BETWEEN_PLAIN_LINES = Duration.ofSeconds(20);
  private static final Duration RATE_WINDOW = Duration.ofSeconds(10);
  private static final int RUNS_FOR_A_RATE = 10;
  private static final int MOST_SAMPLES = 512;
  private static final int CHART_WIDTH = 48;
  private static final int MOST_TEXT_ROWS = 14;
  private static final int ROOMY_COLUMNS = 40;
  private static final int ROOMY_ROWS = 12;

  /** A search at one time. */
  public record Moment(
      Duration elapsed,
      ProgressSnapshot snapshot,
      String step,
      long runs,
      long cacheHits,
      long timeouts) {}

  private record Count(Duration elapsed, long runs) {}

  private final Deque<Count> recent = new ArrayDeque<>(List.of(new Count(Duration.ZERO, 0)));
  // The size at every stride-th moment, however long the search is.
  private List<Long> sizes = new ArrayList<>();
  private int stride = 1;
  private long moments;
  private long largest;
  private Optional<Moment> latest = Optional.empty();
  private Optional<Duration> gainedAt = Optional.empty();
  private Duration printedAt = Duration.ZERO;

  /** Takes in the present. Moments should come at a steady pace. */
  public void record(Moment now) {
    long size = now.snapshot.size;
    if (size < latest.map(before -> before.snapshot.size).orElse(now.snapshot.start)) {
      gainedAt = Optional.of(now.elapsed);
    }
    if (latest.isEmpty()) {
      sizes.add(now.snapshot.start);
    }
    latest = Optional.of(now);
    largest = Math.max(largest, Math.max(size, now.snapshot.start));
    if (moments++ % stride == 0) {
      sizes.add(size);
    }
    if (sizes.size() == MOST_SAMPLES) {
      List<Long> all = sizes;
      sizes =
          new ArrayList<>(
              IntStream.range(0, MOST_SAMPLES / 2).mapToObj(i -> all.get(2 * i)).toList());
      stride *= 2;
    }
    if (now.runs != recent.getLast().runs) {
      recent.add(new Count(now.elapsed, now.runs));
    }
    // Slow runs need a longer window for a steady rate.
    while (recent.size() > RUNS_FOR_A_RATE
        && now.elapsed.minus(recent.getFirst().elapsed).compareTo(RATE_WINDOW) > 0) {
      recent.removeFirst();
    }
  }

  /** All in one line, if it is time for another. */
  Optional<String> plainLine() {
    Moment now = latest.orElseThrow();
    if (now.elapsed.minus(printedAt).compareTo(BETWEEN_PLAIN_LINES) < 0) {
      return Optional.empty();
    }
    printedAt = now.elapsed;
    String remark = now.snapshot.remark.isEmpty() ? "" : ", " + now.snapshot.remark;
    return Optional.of(
        String.join(
            "; ",
            now.snapshot.headline + remark,
            String.join(", ", costs(now)),
            String.join(", ", times(now))));
  }

  /** As much as fits. The text gives way first, then the chart, then the counts. */
  List<Line> lines(Size room, TerminalStyle look) {
    if (room.rows() < 1 || room.columns() < 1) {
      return List.of();
    }
    Moment now = latest.orElseThrow();
    String indent = room.columns() < ROOMY_COLUMNS ? "" : "  ";
    int width = room.columns() - indent.length();
    Line headline = Line.of(Style.STRONG, now.snapshot.headline);
    List<Line> lines = flow(headline, List.of(now.snapshot.remark), width, look);
    List<Line> facts = flow(Line.EMPTY, costs(now), width, look);
    facts.addAll(flow(Line.EMPTY, times(now), width, look));
    int spare = room.rows() - lines.size() - facts.size();
    if (spare > 0) {
      lines.addAll(chart(now.snapshot, room.rows() < ROOMY_ROWS || spare < 2 ? 1 : 2, width, look));
    }
    lines.addAll(facts);
    int height = Math.min(MOST_TEXT_ROWS, room.rows() - lines.size() - 1);
    Line margin = Line.of(Style.FAINT, look.margin());
    List<Line> text = now.snapshot.excerpt.lines(height, width - margin.width(), look);
    if (!text.isEmpty()) {
      lines.add(Line.EMPTY);
      text.forEach(line -> lines.add(margin.plus(line)));
    }
    return lines.stream()
        .limit(room.rows())
        .map(line -> Line.of(Style.PLAIN, indent).plus(line).wrap(room.columns()).get(0))
        .toList();
  }

  private List<Line> chart(ProgressSnapshot snapshot, int height, int room, TerminalStyle look) {
    boolean bisects = !snapshot.probabilities.isEmpty();
    boolean labelled = bisects && room >= ROOMY_COLUMNS / 2;
    String left = labelled ? "good " : "";
    String right = labelled ? " bad" : "";
    int width = Math.min(CHART_WIDTH, room - left.length() - right.length());
    List<Long> untilNow = new ArrayList<>(sizes);
    untilNow.set(untilNow.size() - 1, snapshot.size);
    Chart chart =
        bisects
            ? Chart.ofProbabilities(snapshot.probabilities, width)
            : Chart.ofSizes(untilNow, largest, width);
    List<Line> lines = new ArrayList<>();
    for (String row : chart.rows(height, look)) {
      boolean isBase = lines.size() == height - 1;
      lines.add(
          Line.of(Style.FAINT, isBase ? left : " ".repeat(left.length()))
              .plus(Style.ACCENT, row)
              .plus(Style.FAINT, isBase ? right : ""));
    }
    return lines;
  }

  private List<String> costs(Moment now) {
    Count first = recent.getFirst();
    double rate =
        (now.runs - first.runs) * 1000.0 / Math.max(1, now.elapsed.minus(first.elapsed).toMillis());
    String pace =
        rate >= 0.1 || rate == 0
            ? String.format(Locale.ROOT, rate < 10 ? "%.1f/s" : "%,.0f/s", rate)
            : String.format(Locale.ROOT, "%.1f/min", rate * 60);
    return List.of(
        Text.count(now.runs, "run") + " at " + pace,
        Text.count(now.cacheHits, "cache hit"),
        Text.count(now.timeouts, "timeout"));
  }

  // The pass changes most often, so it comes last and moves nothing else.
  private List<String> times(Moment now) {
    return List.of(
        clock(now.elapsed),
        gainedAt
            .map(at -> "last gain " + clock(now.elapsed.minus(at)) + " ago")
            .orElse("no gain yet"),
        "pass: " + now.step);
  }

  private static String clock(Duration time) {
    return time.toMinutes() == 0 ? time.toSeconds() + " s" : Text.duration(time);
  }

  /** The items side by side after a start, on as many lines as they need. */
  private static List<Line> flow(Line start, List<String> items, int width, TerminalStyle look) {
    List<Line> lines = new ArrayList<>();
    Line line = start;
    for (String item : items.stream().filter(text -> !text.isEmpty()).toList()) {
      Line longer = line.plus(Style.FAINT, look.separator()).plus(Style.PLAIN, item);
      if (line.width() > 0 && longer.width() > width) {
        lines.add(line);
        line = Line.EMPTY;
      }
      line = line.width() == 0 ? Line.of(Style.PLAIN, item) : longer;
    }
    lines.add(line);
    return lines;
  }
}
