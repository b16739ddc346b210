package dev.ddmin.coverage;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a source map, as Node keeps it beside its coverage. */
final class SourceMap {
  private static final String DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  private static final int MORE = 32;

  private record Entry(@Nullable List<Integer> lineLengths, @Nullable Data data) {}

  private record Data(@Nullable List<String> sources, @Nullable String mappings) {}

  private SourceMap() {}

  /** A script with a place for each segment that leads to a source under suspicion. */
  static Script of(JsonElement json, Function<String, Optional<Path>> finder) {
    Entry entry = new Gson().fromJson(json, Entry.class);
    List<Script.Place> places = new ArrayList<>();
    List<Integer> lengths = entry.lineLengths;
    Data data = entry.data;
    if (lengths == null || data == null || data.sources == null || data.mappings == null) {
      return new Script(places, 0);
    }
    List<Optional<Path>> sources = data.sources.stream().map(finder).toList();
    String[] lines = data.mappings.split(";", -1);
    // The column in the script, the source, and the line in that. Each counts from the one before.
    int[] fields = new int[3];
    int start = 0;
    for (int line = 0; line < Math.min(lines.length, lengths.size()); line++) {
      fields[0] = 0;
      for (String segment : lines[line].split(",", -1)) {
        boolean isMapped = add(segment, fields) > 2 && fields[1] >= 0 && fields[1] < sources.size();
        int offset = start + fields[0];
        if (isMapped && (places.isEmpty() || places.get(places.size() - 1).offset() < offset)) {
          sources
              .get(fields[1])
              .ifPresent(file -> places.add(new Script.Place(offset, file, fields[2] + 1)));
        }
      }
      start += lengths.get(line) + 1;
    }
    return new Script(places, start - 1);
  }

  /** Adds a segment's first numbers to the fields, and says how many it has. */
  private static int add(String segment, int[] fields) {
    int field = 0;
    int value = 0;
    int shift = 0;
    for (int i = 0; i < segment.length(); i++) {
      int digit = DIGITS.indexOf(segment.charAt(i));
      value |= (digit % MORE) << shift;
      shift += 5;
      if (digit < MORE) {
        if (field < fields.length) {
          fields[field] += (value & 1) == 0 ? value >>> 1 : -(value >>> 1);
        }
        field++;
        value = 0;
        shift = 0;
      }
    }
    return field;
  }
}
