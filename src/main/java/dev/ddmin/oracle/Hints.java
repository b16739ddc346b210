package dev.ddmin.oracle;

import dev.ddmin.core.search.Observation;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Unit;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the words of a candidate that a command has named, those nearest to the cause first. All
 * text here has one char for each byte.
 */
public final class Hints {
  private static final int MOST = 32;
  private static final int LARGEST_CANDIDATE = 4 << 20;
  // Of each end of a stream. Lines are the usual bound, for bytes vary with the scratch path.
  private static final int LINES = 100;
  private static final int BYTES = 32 << 10;
  private static final String TRACEBACK = "Traceback (most recent call last)";

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+[A-Za-z]");
  private static final Pattern CURLY_QUOTE = Pattern.compile("\\xe2\\x80[\\x98\\x99\\x9c\\x9d]");
  private static final Pattern LINE_NUMBER = Pattern.compile("^[ >]*+\\d++ *+[|:]");
  private static final Pattern PLACE = Pattern.compile("(?<![\\w./-])[\\w./-]++(?=:\\d)");
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)['\"`][^'\"`]*+['\"`]");
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w\\x80-\\xff])(?!\\d)[\\w\\x80-\\xff]++");
  private static final Pattern ASCII_WORD = Pattern.compile("(?<!\\w)(?!\\d)\\w++");
  private static final Pattern ERROR =
      Pattern.compile("(?i)error|exception|fatal|panic|assert|undefined");

  private Hints() {}

  /** The hints of a command that ran on a candidate at a site. */
  public static List<Integer> of(Candidate candidate, Execution execution, Site site) {
    if (execution.exit().hitLimit()
        || execution.err().length() + execution.out().length() == 0
        || candidate.size() > LARGEST_CANDIDATE) {
      return List.of();
    }
    List<Bytes> source = candidate.parts().toList();
    Pattern paths = paths(site);
    List<String> printed =
        Stream.of(execution.err(), execution.out()).flatMap(out -> lines(out).stream()).toList();
    Set<String> named =
        rank(
            withoutEchoes(printed, source)
                .map(line -> paths.matcher(line).replaceAll(" "))
                .map(line -> PLACE.matcher(line).replaceAll(" "))
                .map(line -> CURLY_QUOTE.matcher(line).replaceAll("'")));
    named.retainAll(occurring(named, source));
    return named.stream().map(Observation::hint).distinct().limit(MOST).toList();
  }

  /** The whole lines at both ends. A traceback's come last first, since it ends with the cause. */
  private static List<String> lines(Output output) {
    long length = output.length();
    String text;
    if (length <= 2 * BYTES) {
      text = output.latin1(0, (int) length);
    } else {
      String first = output.latin1(0, BYTES);
      String last = output.latin1(length - BYTES, BYTES) + "\n";
      text = first.substring(0, first.lastIndexOf('\n') + 1) + last.substring(last.indexOf('\n'));
    }
    List<String> lines = new ArrayList<>(text.lines().toList());
    if (lines.size() > 2 * LINES) {
      lines.subList(LINES, lines.size() - LINES).clear();
    }
    if (text.contains(TRACEBACK)) {
      Collections.reverse(lines);
    }
    lines.replaceAll(line -> COLOUR.matcher(line).replaceAll(""));
    return lines;
  }

  /** Matches the paths in the run's directories, which are random, and the candidate's name. */
  private static Pattern paths(Site site) {
    String name = site.input().equals(Site.NO_INPUT) ? "" : site.input().toFile().getName();
    return Pattern.compile(
        "(?:"
            + quote(site.directory())
            + "|"
            + quote(site.temp())
            + ")[^\\s'\"`:,)]*+"
            + (name.contains(".") ? "|(?<!\\w)" + quote(Path.of(name)) + "(?!\\w)" : ""));
  }

  private static String quote(Path path) {
    return Pattern.quote(Bytes.utf8(path.toString()).latin1());
  }

  /** An echo is a line of the source, but for its white space and a number before it. */
  private static Stream<String> withoutEchoes(List<String> printed, List<Bytes> source) {
    List<Long> keys = new ArrayList<>();
    for (String line : printed) {
      Bytes bare = Bytes.ofLatin1(LINE_NUMBER.matcher(line).replaceFirst(""));
      keys.add(key(bare, 0, bare.length()));
    }
    Set<Long> own = new HashSet<>(keys);
    for (Bytes part : source) {
      for (int start = 0, end = 0; start < part.length(); start = ++end) {
        while (end < part.length() && part.at(end) != '\n') {
          end++;
        }
        own.remove(key(part, start, end));
      }
    }
    return IntStream.range(0, printed.size())
        .filter(i -> own.contains(keys.get(i)))
        .mapToObj(printed::get);
  }

  private static long key(Bytes text, int start, int end) {
    long key = 0;
    for (int at = start; at < end; at++) {
      key = Unit.isBlank(text.at(at)) ? key : key * 1_000_003 + text.at(at);
    }
    return key;
  }

  /**
   * The words of the lines that tell of an error, then of the others; in both, quoted ones first.
   */
  private static Set<String> rank(Stream<String> lines) {
    List<String> errors = new ArrayList<>();
    List<String> others = new ArrayList<>();
    lines.forEach(line -> (ERROR.matcher(line).find() ? errors : others).add(line));
    Set<String> words = new LinkedHashSet<>();
    for (List<String> some : List.of(errors, others)) {
      some.forEach(line -> QUOTED.matcher(line).results().forEach(q -> add(q.group(), words)));
      some.forEach(line -> add(line, words));
    }
    return words;
  }

  /** What is beyond ASCII may be part of a word, or else punctuation, so both readings count. */
  private static void add(String text, Set<String> words) {
    WORD.matcher(text).results().forEach(word -> words.add(word.group()));
    ASCII_WORD.matcher(text).results().forEach(word -> words.add(word.group()));
  }

  /** Those of the words that are whole words of the source. */
  private static Set<String> occurring(Set<String> words, List<Bytes> source) {
    // Most words of a large source are ruled out without a string made of them.
    BitSet shapes = new BitSet();
    words.forEach(word -> shapes.set(shape(word.charAt(0), word.length())));
    Set<String> found = new HashSet<>();
    for (Bytes part : source) {
      for (int start = 0, end = 0; start < part.length(); start = ++end) {
        while (end < part.length() && Unit.isWord(part.at(end))) {
          end++;
        }
        if (shapes.get(shape(part.at(start), end - start))) {
          String word = part.latin1(start, end);
          if (words.contains(word)) {
            found.add(word);
          }
        }
      }
    }
    return found;
  }

  private static int shape(int first, int length) {
    return (length & 0xff) << 8 | first;
  }
}
