package dev.ddmin.isolate;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileChange;
import dev.ddmin.input.FileChange.Action;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.TreeDiff;
import dev.ddmin.input.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * A guess, for any language, at which steps of a changeset do not build without which others:
 *
 * <ul>
 *   <li>a line that comes to use a name needs the lines that come to declare it;
 *   <li>a declaration goes only after its uses, so a changed one and its uses need each other;
 *   <li>a bracket comes and goes with its partner.
 * </ul>
 */
final class Needs {
  // A name that is declared more often is a local one, and would tie everything together.
  private static final int MAX_DECLARATIONS = 4;
  private static final Set<String> BEFORE_A_USE =
      Set.of(
          ("return new else case in is not and or if elif while for await yield throw raise assert"
                  + " import from with goto extends implements throws print echo then do go defer")
              .split(" "));

  /** A word of a line, from start up to end. */
  private record Word(String text, int start, int end) {}

  private final TreeDiff changes;
  private final Map<Integer, List<Integer>> needs = new HashMap<>();

  Needs(TreeDiff changes) {
    this.changes = changes;
    linkNames(true, changes::added, FileChange::before);
    linkNames(false, changes::removed, FileChange::after);
    linkBrackets();
  }

  /** The steps that this one needs directly. */
  List<Integer> of(int step) {
    return needs.getOrDefault(step, List.of());
  }

  private void linkNames(
      boolean coming, IntFunction<Bytes> text, Function<FileChange, Optional<Version>> otherSide) {
    Map<String, List<Integer>> declared = declarations(coming, text, otherSide);
    for (int step = 0; step < changes.size() && !declared.isEmpty(); step++) {
      for (Word word : words(latin1(text.apply(step)))) {
        for (int declaration : declared.getOrDefault(word.text, List.of())) {
          link(coming ? step : declaration, coming ? declaration : step);
        }
      }
    }
  }

  /** Those of functions, of files and at the margin, and of any name that the other side lacks. */
  private Map<String, List<Integer>> declarations(
      boolean coming, IntFunction<Bytes> text, Function<FileChange, Optional<Version>> otherSide) {
    Map<String, List<Integer>> declared = new HashMap<>();
    Set<String> global = new HashSet<>();
    for (int step = 0; step < changes.size(); step++) {
      Optional<String> file = fileName(step, coming);
      if (file.isPresent()) {
        declared.computeIfAbsent(file.get(), name -> new ArrayList<>()).add(step);
        global.add(file.get());
      }
      String line = latin1(text.apply(step));
      Optional<Word> word = declaredBy(line);
      if (word.isPresent()) {
        declared.computeIfAbsent(word.get().text, name -> new ArrayList<>()).add(step);
        if (!Unit.isBlank(line.charAt(0)) || line.startsWith("(", word.get().end)) {
          global.add(word.get().text);
        }
      }
    }
    declared.values().removeIf(steps -> steps.size() > MAX_DECLARATIONS);
    if (!global.containsAll(declared.keySet())) {
      changes.files().stream()
          .flatMap(file -> otherSide.apply(file).stream())
          .filter(Version::isText)
          .flatMap(version -> latin1(version.entry().content()).lines())
          .flatMap(line -> words(line).stream())
          .filter(word -> !global.contains(word.text))
          .forEach(word -> declared.remove(word.text));
    }
    return declared;
  }

  /** The name that others know a file by, if this step brings it or takes it away. */
  private Optional<String> fileName(int step, boolean coming) {
    Action action = changes.step(step).action();
    if (action != Action.RENAME && action != (coming ? Action.CREATE : Action.DELETE)) {
      return Optional.empty();
    }
    FileChange file = changes.file(step);
    return (coming ? file.after() : file.before())
        .map(version -> version.path().replaceFirst("(?s).*/", "").replaceFirst("(?s)\\..*", ""));
  }

  /** The last of the words that a line starts with, as in {@code int *f(} and {@code x =}. */
  private static Optional<Word> declaredBy(String line) {
    List<Word> words = words(line);
    if (words.isEmpty() || !line.substring(0, words.get(0).start).matches("[\\s#]*")) {
      return Optional.empty();
    }
    if (words.size() > 1 && Set.of("define", "class").contains(words.get(0).text)) {
      return Optional.of(words.get(1));
    }
    int last = 0;
    while (last + 1 < words.size()
        && line.substring(words.get(last).end, words.get(last + 1).start)
            .matches("[\\s*&<>\\[\\]]+")) {
      last++;
    }
    String rest = line.substring(words.get(last).end).stripLeading();
    boolean declares =
        !rest.isEmpty()
            && (last == 0 ? "=" : "(=;[{:").indexOf(rest.charAt(0)) >= 0
            && words.subList(0, last).stream().noneMatch(w -> BEFORE_A_USE.contains(w.text));
    return declares ? Optional.of(words.get(last)) : Optional.empty();
  }

  private void linkBrackets() {
    // Each step here stands for one bracket that it leaves unmatched, all in the same direction.
    Deque<Integer> open = new ArrayDeque<>();
    int direction = 0;
    for (int step = 0; step < changes.size(); step++) {
      if (step > 0 && changes.fileNumber(step) != changes.fileNumber(step - 1)) {
        open.clear();
      }
      int depth = depth(changes.added(step)) - depth(changes.removed(step));
      for (int i = 0; i < Math.abs(depth); i++) {
        if (open.isEmpty() || Integer.signum(depth) == direction) {
          direction = Integer.signum(depth);
          open.push(step);
        } else {
          link(step, open.element());
          link(open.pop(), step);
        }
      }
    }
  }

  private void link(int step, int needed) {
    if (step != needed) {
      needs.computeIfAbsent(step, key -> new ArrayList<>()).add(needed);
    }
  }

  private static int depth(Bytes text) {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      depth += "([{".indexOf(text.at(i)) >= 0 ? 1 : ")]}".indexOf(text.at(i)) >= 0 ? -1 : 0;
    }
    return depth;
  }

  private static List<Word> words(String line) {
    List<Word> words = new ArrayList<>();
    for (int end = 0; end < line.length(); end++) {
      int start = end;
      while (end < line.length() && Unit.isWord(line.charAt(end))) {
        end++;
      }
      if (start < end && !Character.isDigit(line.charAt(start))) {
        words.add(new Word(line.substring(start, end), start, end));
      }
    }
    return words;
  }

  private static String latin1(Bytes bytes) {
    return bytes.latin1();
  }
}
