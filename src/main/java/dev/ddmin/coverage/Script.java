package dev.ddmin.coverage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The places in a text that V8 runs at which its counts are read, and the lines that they stand
 * for. V8 tells only where a count changes, and that differs from run to run.
 */
final class Script {
  // After these, the rest of a line may run more or less often than its start.
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:^[\\s})\\];,]*+|(?:&&|\\|\\||\\?\\??|[:{]|=>|\\)(?=\\s*\\w)|\\belse\\b)\\s*+)(?=[^}])");
  // A range for the whole script may count a byte order mark.
  private static final int SLACK = 1;

  /** A place, by its offset in UTF-16. */
  record Place(int offset, Path file, int line) {}

  /** The counts of one run, each range before those inside it. */
  static final class Ranges {
    private int[] fields = new int[64];
    private int size;
    private int functions;

    void beginFunction() {
      functions++;
    }

    void add(int start, int end, int count) {
      if (size == fields.length) {
        fields = Arrays.copyOf(fields, 2 * size);
      }
      fields[size++] = start;
      fields[size++] = end;
      fields[size++] = count;
      fields[size++] = functions;
    }
  }

  private final Place[] places;
  private final int[] offsets;
  // Which place of its line each is, from 0.
  private final int[] ranks;
  private final int length;

  Script(List<Place> inOrder, int length) {
    this.length = length;
    places = inOrder.toArray(Place[]::new);
    offsets = inOrder.stream().mapToInt(Place::offset).toArray();
    Map<Line, Integer> seen = new HashMap<>();
    ranks =
        inOrder.stream()
            .mapToInt(place -> seen.merge(new Line(place.file, place.line), 1, Integer::sum) - 1)
            .toArray();
  }

  /** For a source that runs as it is. */
  static Script of(Path file, SourceFile source) {
    String text = source.text();
    List<Place> places = new ArrayList<>();
    int start = 0;
    for (int line = 1; line <= source.length(); line++) {
      if (source.isCode(line)) {
        for (Matcher place = PLACE.matcher(source.line(line)); place.find(); ) {
          places.add(new Place(start + place.end(), file, line));
        }
      }
      start += source.line(line).length();
      start += text.startsWith("\r\n", start) ? 2 : 1;
    }
    return new Script(places, text.length());
  }

  boolean isEmpty() {
    return places.length == 0;
  }

  /** Whether these can be ranges of this very text. */
  boolean fits(Ranges ranges) {
    return ranges.size == 0 || Math.abs(ranges.fields[1] - length) <= SLACK;
  }

  /** The thrown lines are those that an exception has passed through. */
  void count(Ranges ranges, List<Line> thrown, Coverage.Builder coverage) {
    int[] counts = new int[places.length];
    int[] functions = new int[places.length];
    for (int i = 0; i < ranges.size; i += 4) {
      int from = firstFrom(ranges.fields[i]);
      int to = Math.max(from, firstFrom(ranges.fields[i + 1]));
      Arrays.fill(counts, from, to, ranges.fields[i + 2]);
      Arrays.fill(functions, from, to, ranges.fields[i + 3]);
    }
    thrown.forEach(line -> leave(line, ranges, counts, functions));
    Path file = null;
    Coverage.Counts ofFile = new Coverage.Counts();
    for (int i = 0; i < places.length; i++) {
      if (counts[i] == 0) {
        continue;
      }
      if (!places[i].file.equals(file)) {
        file = places[i].file;
        ofFile = coverage.of(file);
      }
      ofFile.add(places[i].line, 2 * ranks[i], counts[i]);
      if (i + 1 < places.length && functions[i + 1] == functions[i]) {
        // How often the next place was passed over.
        ofFile.add(places[i].line, 2 * ranks[i] + 1, counts[i] - counts[i + 1]);
      }
    }
  }

  /** Takes one off the count of what follows a line, as far as V8 has a count of its own again. */
  private void leave(Line line, Ranges ranges, int[] counts, int[] functions) {
    int last = places.length - 1;
    while (last >= 0
        && (places[last].line != line.number() || !places[last].file.equals(line.file()))) {
      last--;
    }
    if (last < 0) {
      return;
    }
    int end = Integer.MAX_VALUE;
    for (int i = 0; i < ranges.size; i += 4) {
      for (int side = 0; side < 2 && ranges.fields[i + 3] == functions[last]; side++) {
        end =
            ranges.fields[i + side] > offsets[last] ? Math.min(end, ranges.fields[i + side]) : end;
      }
    }
    for (int i = last + 1; i < places.length && offsets[i] < end; i++) {
      counts[i] -= functions[i] == functions[last] && counts[i] > 0 ? 1 : 0;
    }
  }

  private int firstFrom(int offset) {
    int at = Arrays.binarySearch(offsets, offset);
    return at < 0 ? -at - 1 : at;
  }
}
