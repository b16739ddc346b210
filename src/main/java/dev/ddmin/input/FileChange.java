package dev.ddmin.input;

import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.input.TextDiff.Hunk;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * What happens to one file, link or directory between two trees, as steps that can be taken one by
 * one.
 */
public final class FileChange {
  private static final int RUN_BIT = 0100;
  private static final String LFS_POINTER = "version https://git-lfs";

  /** A file, link or directory, and where it is. */
  public record Version(String path, Entry entry) {
    public boolean isExecutable() {
      return entry.kind() == Kind.FILE && (entry.mode() & RUN_BIT) != 0;
    }

    public boolean isText() {
      Bytes content = entry.content();
      // A pointer of Git LFS stands for a file only as a whole.
      String head = content.latin1(0, Math.min(content.length(), LFS_POINTER.length()));
      return entry.kind() == Kind.FILE && !Binary.hasNul(content) && !head.equals(LFS_POINTER);
    }
  }

  /** What a step does. */
  public enum Action {
    /** Makes the file. Any edit of a new file does so too. */
    CREATE,
    RENAME,
    MODE,
    /** Swaps content that has no lines. */
    REPLACE,
    EDIT,
    DELETE
  }

  /**
   * The least that can be applied.
   *
   * @param hunk a number that it shares with the steps that it adjoins
   * @param range what an edit replaces
   */
  public record Step(Action action, int hunk, Hunk range) {}

  private static final Hunk NOWHERE = new Hunk(0, 0, 0, 0);

  private final Optional<Version> before;
  private final Optional<Version> after;
  private final TextDiff text;
  private final List<Step> steps = new ArrayList<>();

  /** At least one of the versions is there. */
  FileChange(Optional<Version> before, Optional<Version> after, Unit unit) {
    this.before = before;
    this.after = after;
    boolean isText = before.map(Version::isText).orElse(true);
    isText &= after.map(Version::isText).orElse(true);
    Bytes old = isText ? content(before) : Bytes.EMPTY;
    Bytes fresh = isText ? content(after) : Bytes.EMPTY;
    text =
        unit == Unit.LINE
            ? TextDiff.between(Deltas.afterLineFeeds(old), Deltas.afterLineFeeds(fresh))
            : TextDiff.between(old, fresh, Encoding.UTF_8, unit);
    if (before.isEmpty()) {
      steps.add(new Step(Action.CREATE, 0, NOWHERE));
      Entry made = after.orElseThrow().entry;
      if (!made.isDirectory() && made.mode() != made.plainMode()) {
        steps.add(new Step(Action.MODE, -2, NOWHERE));
      }
    } else if (after.isPresent()) {
      addWholeSteps(before.get(), after.get(), isText);
    }
    for (int i = 0; i < text.hunks().size(); i++) {
      for (Hunk range : Alignment.split(text, text.hunks().get(i))) {
        steps.add(new Step(Action.EDIT, i, range));
      }
    }
    if (after.isEmpty()) {
      steps.add(new Step(Action.DELETE, 0, NOWHERE));
    }
  }

  public Optional<Version> before() {
    return before;
  }

  public Optional<Version> after() {
    return after;
  }

  List<Step> steps() {
    return steps;
  }

  Bytes removed(Step step) {
    return slice(text.before(), step.range.start(), step.range.end());
  }

  Bytes added(Step step) {
    return slice(text.after(), step.range.newStart(), step.range.newEnd());
  }

  /** The bytes that a step takes out and puts in; at least 1. */
  long size(Step step) {
    Hunk range = step.range;
    if (step.action != Action.EDIT) {
      return step.action == Action.REPLACE ? 1L + content(after).length() : 1;
    }
    return (long) text.before().start(range.end())
        - text.before().start(range.start())
        + text.after().start(range.newEnd())
        - text.after().start(range.newStart());
  }

  /** The file after some of its steps, at least one; nothing if it is then gone. */
  Optional<Version> apply(BitSet taken) {
    if (taken.cardinality() == steps.size() || takes(taken, Action.DELETE)) {
      return after;
    }
    Version old = before.or(() -> after).orElseThrow();
    Version fresh = after.orElse(old);
    Entry entry = takes(taken, Action.REPLACE) ? fresh.entry : old.entry;
    if (!text.hunks().isEmpty()) {
      List<Step> chosen = taken.stream().mapToObj(steps::get).toList();
      entry =
          entry.with(
              text.apply(
                  chosen.stream().filter(s -> s.action == Action.EDIT).map(Step::range).toList()));
    }
    if (old.entry.kind() == fresh.entry.kind()) {
      int first = before.isPresent() ? old.entry.mode() : old.entry.plainMode();
      int mode = takes(taken, Action.MODE) ? fresh.entry.mode() : first;
      entry = new Entry(entry.kind(), mode, entry.content());
    }
    return Optional.of(new Version((takes(taken, Action.RENAME) ? fresh : old).path, entry));
  }

  private void addWholeSteps(Version old, Version fresh, boolean isText) {
    boolean sameKind = old.entry.kind() == fresh.entry.kind();
    if (!old.path.equals(fresh.path)) {
      steps.add(new Step(Action.RENAME, -1, NOWHERE));
    }
    if (sameKind && old.entry.mode() != fresh.entry.mode()) {
      steps.add(new Step(Action.MODE, -2, NOWHERE));
    }
    if (!sameKind || (!isText && !old.entry.content().equals(fresh.entry.content()))) {
      steps.add(new Step(Action.REPLACE, -3, NOWHERE));
    }
  }

  private boolean takes(BitSet taken, Action action) {
    return taken.stream().anyMatch(i -> steps.get(i).action == action);
  }

  private static Bytes slice(Deltas deltas, int from, int to) {
    return deltas.bytes().slice(deltas.start(from), deltas.start(to));
  }

  private static Bytes content(Optional<Version> version) {
    return version.map(v -> v.entry.content()).orElse(Bytes.EMPTY);
  }
}
