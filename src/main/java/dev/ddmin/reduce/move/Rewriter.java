package dev.ddmin.reduce.move;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Layout;
import dev.ddmin.syntax.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Builds a {@link Move} from changes to nodes. New texts have one char for each byte. */
public final class Rewriter {
  private final Source source;
  private final Edit.Builder edit = new Edit.Builder();
  private final List<Node> deleted = new ArrayList<>(1);

  public Rewriter(Source source) {
    this.source = source;
  }

  public Rewriter replace(int start, int end, String by) {
    edit.replace(start, end, Bytes.ofLatin1(by));
    return this;
  }

  public Rewriter replace(Node node, String by) {
    return replace(node.start(), node.end(), by);
  }

  /** It replaces a byte by the text and that byte, for an edit is known by what it replaces. */
  public Rewriter insert(int offset, String text) {
    return replace(offset, offset + 1, text + source.text().latin1(offset, offset + 1));
  }

  /** Deletes an element of a list. */
  public Rewriter delete(Node element) {
    deleted.add(element);
    return this;
  }

  public Rewriter deleteAll(Collection<Node> elements) {
    deleted.addAll(elements);
    return this;
  }

  /** Puts the range from start up to end, which lies within the outer one, in its place. */
  public Rewriter hoist(int outerStart, int outerEnd, int start, int end) {
    edit.delete(outerStart, start).delete(end, outerEnd);
    if (source.language().layout().filter(Layout::isByLines).isPresent()) {
      Bytes text = source.text();
      int surplus = column(start) - column(outerStart);
      for (int at = start; surplus > 0 && at + surplus < end; at++) {
        if (text.at(at) == '\n' && Batch.skipSpaces(text, at + 1, 1) > at + surplus) {
          edit.delete(at + 1, at + 1 + surplus);
        }
      }
    }
    return this;
  }

  /** Lines that began at one offset, indented for another. */
  public String moved(String lines, int from, int to) {
    return lines.replaceAll("\n[ \t]{0," + column(from) + "}", "\n" + indentation(to));
  }

  /** What starts a new line in the column of this offset. */
  public String newLine(int offset) {
    return "\n" + indentation(offset);
  }

  public Move move(String kind, Key key) {
    return new Move(kind, key, List.copyOf(deleted), edit.build(), 0, false, List.of());
  }

  private String indentation(int offset) {
    if (source.language().layout().filter(Layout::isByLines).isEmpty()) {
      return "";
    }
    return source.text().latin1(offset - column(offset), offset).replaceAll("[^\t]", " ");
  }

  private int column(int offset) {
    int at = offset;
    while (at > 0 && offset - at < 1000 && source.text().at(at - 1) != '\n') {
      at--;
    }
    return offset - at;
  }
}
