package dev.ddmin.input.settings;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.settings.Entry.Style;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Writes the passing file with some of the failing file's keys. All text is copied from one of the
 * two, but for the commas, line ends and indentation that make an entry fit its new place.
 */
final class Merge {
  private final Source base;
  private final String lineBreak;
  private final Set<Setting> changed = new HashSet<>();
  private final Set<Setting> moved = new HashSet<>();
  private final Set<Setting> present = new HashSet<>();
  private final StringBuilder out = new StringBuilder();
  // What is still to be written, the next first.
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private boolean isInComment;

  private Merge(Source base) {
    this.base = base;
    lineBreak = base.lineBreak();
  }

  /** Each of the settings comes before its children. */
  static Bytes of(List<Setting> settings, List<KeyDiff.Change> chosen) {
    Setting root = settings.get(0);
    Merge merge = new Merge(root.own().source);
    chosen.forEach(change -> (change.isMove ? merge.moved : merge.changed).add(change.setting));
    for (int i = settings.size() - 1; i >= 0; i--) {
      if (merge.isPresent(settings.get(i))) {
        merge.present.add(settings.get(i));
      }
    }
    merge.writeBody(root);
    while (!merge.pending.isEmpty()) {
      merge.pending.pop().run();
    }
    return merge.base.with(merge.out.toString());
  }

  /** A section that only one file has is there as long as any of its keys is. */
  private boolean isPresent(Setting setting) {
    if (setting.isInBoth()) {
      return true;
    }
    return setting.children.isEmpty()
        ? changed.contains(setting) == (setting.passing == null)
        : setting.children.stream().anyMatch(present::contains);
  }

  private void writeBody(Setting setting) {
    Entry own = setting.own();
    Entry shown = shown(setting);
    if (!setting.children.isEmpty()) {
      copy(setting, shown, shown.body, shown.first);
      isInComment = own.style == Style.BRACKETS && shown.first > shown.opened;
      pending.push(() -> writeEnd(setting));
      queueChildren(setting);
    } else if (own.isSimple() && shown.isSimple()) {
      copy(setting, own, own.body, own.valueStart);
      copy(setting, shown, shown.valueStart, shown.valueEnd);
      copy(setting, own, own.valueEnd, own.end);
    } else {
      copy(setting, shown, shown.body, shown.end);
    }
  }

  /** The entry whose value it has. */
  private Entry shown(Setting setting) {
    return changed.contains(setting)
        ? Objects.requireNonNullElse(setting.failing, setting.own())
        : setting.own();
  }

  private void queueChildren(Setting parent) {
    List<Setting> children =
        parent.children.stream()
            .filter(present::contains)
            .sorted(
                Comparator.comparing((Setting child) -> child.own().isSection)
                    .thenComparingLong(
                        child -> moved.contains(child) ? child.newPlace : child.place))
            .toList();
    Entry container = parent.own();
    boolean endsInComma = !container.children.isEmpty() && container.lastChild().comma >= 0;
    for (int i = children.size() - 1; i >= 0; i--) {
      Setting child = children.get(i);
      boolean isFirst = i == 0;
      boolean hasComma = i < children.size() - 1 || endsInComma;
      if (container.style == Style.BRACKETS) {
        pending.push(() -> writeComma(child, hasComma));
      }
      pending.push(() -> writeBody(child));
      pending.push(() -> writeStart(parent, child, isFirst));
    }
  }

  /** The line break, the comments and the indentation before an entry. */
  private void writeStart(Setting parent, Setting child, boolean isFirst) {
    Entry container = parent.own();
    Entry own = child.own();
    Entry model = model(container, own, isFirst);
    boolean hasComments = own.comments < own.indent;
    boolean breaks =
        container.style == Style.BRACKETS
            ? model.start < model.comments || hasComments || isInComment
            : !(isFirst && container.isInline);
    if (breaks) {
      boolean hasOwn = own.source.equals(base) && own.start < own.comments;
      out.append(hasOwn ? base.slice(own.start, own.comments) : lineBreak);
    }
    isInComment = false;
    if (container.style == Style.DOCUMENTS && !isFirst && !startsDocument(shown(child))) {
      out.append("---").append(lineBreak);
    }
    copy(child, own, own.comments, own.indent);
    if (container.style != Style.BLOCK) {
      copy(child, model, model.indent, model.body);
    } else if (breaks || hasComments) {
      out.append(" ".repeat(container.column() + (parent.passing == null ? child.shift : 0)));
    }
  }

  /** The entry to be spaced like: itself, unless it is new to its place. */
  private static Entry model(Entry container, Entry own, boolean isFirst) {
    boolean isAtHome =
        container.equals(own.parent)
            && (container.style != Style.BRACKETS || isFirst == (own.index == 0));
    if (isAtHome
        || own.isSection
        || container.style == Style.DOCUMENTS
        || container.children.isEmpty()) {
      return own;
    }
    return container.children.get(isFirst ? 0 : Math.min(1, container.children.size() - 1));
  }

  private static boolean startsDocument(Entry entry) {
    return entry.source.text.startsWith("---", entry.body) || entry.source.has(entry.body, '%');
  }

  private void writeComma(Setting setting, boolean hasComma) {
    Entry own = setting.own();
    int rest = Math.max(own.end, own.comma + 1);
    copy(setting, own, own.end, Math.max(own.end, own.comma));
    out.append(hasComma ? "," : "");
    copy(setting, own, rest, own.stop);
    isInComment = rest < own.stop;
  }

  /** What follows the children, such as a closing bracket. */
  private void writeEnd(Setting setting) {
    Entry own = setting.own();
    out.append(isInComment && !own.source.isBreak(own.last) ? lineBreak : "");
    isInComment = false;
    copy(setting, own, own.last, own.end);
  }

  /** Lines of the failing file get the passing file's line ends and depth. */
  private void copy(Setting setting, Entry entry, int start, int end) {
    Source source = entry.source;
    if (source.equals(base)) {
      out.append(source.text, start, end);
      return;
    }
    for (int at = start; at < end; ) {
      int lineEnd = source.lineEnd(at, end);
      if (at < lineEnd && source.isBreak(at - 1) && at != entry.body) {
        out.append(" ".repeat(Math.max(0, setting.shift)));
        for (int left = -setting.shift; left > 0 && at < lineEnd && source.has(at, ' '); left--) {
          at++;
        }
      }
      out.append(source.text, at, lineEnd).append(lineEnd < end ? lineBreak : "");
      at = lineEnd < end ? source.afterBreak(lineEnd) : end;
    }
  }
}
