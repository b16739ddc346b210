package dev.ddmin.debug.view;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Draws a heap for a terminal. A star follows each value that has changed, and each new node. */
public final class HeapText {
  private static final int MAX_OBJECTS = 64;
  private static final int MAX_CELLS = 16;
  private static final int MAX_FRAMES = 6;
  private static final String INDENT = "  ";

  private final Heap heap;
  private final State state;
  private final int width;
  private final Set<Long> drawn = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  private HeapText(Heap heap, int width) {
    this.heap = heap;
    this.state = heap.state();
    this.width = width;
  }

  public static List<String> draw(Heap heap, int width) {
    HeapText text = new HeapText(heap, width);
    text.variables();
    text.objects();
    return text.lines;
  }

  private void variables() {
    int depth = state.position().depth();
    for (int frame = depth; frame >= 0; frame--) {
      if (frame <= depth - MAX_FRAMES && frame > 2) {
        lines.add(INDENT + "(" + (frame - 1) + " more calls)");
        frame = 1;
      }
      List<String> words = new ArrayList<>(List.of(heap.frameName(frame) + ":"));
      heap.variables(frame).stream()
          .filter(
              variable -> !(variable.type() instanceof Type.Struct) && !variable.cells().isEmpty())
          .forEach(variable -> words.add(" " + variable.name() + " = " + contents(variable)));
      if (words.size() > 1) {
        wrap(words);
      }
    }
  }

  private String contents(Region variable) {
    List<Cell> cells = variable.cells();
    return cells.get(0).path().isEmpty()
        ? value(cells.get(0))
        : cells.stream()
            .limit(MAX_CELLS)
            .map(this::value)
            .collect(joining(", ", "{", cells.size() > MAX_CELLS ? ", ...}" : "}"));
  }

  private void objects() {
    Set<Region> reachable = heap.reachable();
    List<Region> roots = heap.roots();
    for (Region root : roots) {
      if (canDraw(root)) {
        String note = reachable.contains(root) ? "" : "unreachable: ";
        if (heap.links(root).size() > 1) {
          tree(root, INDENT + note, INDENT + " ".repeat(note.length()));
        } else {
          list(root, note);
        }
      }
    }
    if (roots.size() > drawn.size()) {
      lines.add(
          INDENT + "(" + (roots.size() - drawn.size()) + " more nodes; 'print' shows any field)");
    }
  }

  private boolean canDraw(Region object) {
    return drawn.size() < MAX_OBJECTS && !drawn.contains(object.address());
  }

  private void list(Region head, String note) {
    List<String> words = new ArrayList<>(List.of(note + box(head)));
    List<Cell> links = heap.links(head);
    while (links.size() == 1) {
      Cell link = links.get(0);
      Optional<Region> next = heap.target(link).filter(this::canDraw);
      words.add(arrow(link) + next.map(this::box).orElseGet(() -> state.show(link)));
      links = next.map(heap::links).orElse(List.of());
    }
    wrap(words);
  }

  private void tree(Region node, String first, String rest) {
    List<Cell> links = heap.links(node);
    lines.add(first + box(node));
    if (links.stream()
        .allMatch(link -> state.value(link.address()) == 0 && !heap.hasChanged(link))) {
      return;
    }
    for (int i = 0; i < links.size(); i++) {
      Cell link = links.get(i);
      boolean isLast = i == links.size() - 1;
      String branch = rest + (isLast ? " `" : " |") + arrow(link);
      Optional<Region> child = heap.target(link).filter(this::canDraw);
      if (child.isPresent()) {
        tree(child.get(), branch, rest + (isLast ? "    " : " |  "));
      } else {
        lines.add(branch + state.show(link));
      }
    }
  }

  private String arrow(Cell link) {
    return "-" + Heap.label(link) + (heap.hasChanged(link) ? "->* " : "-> ");
  }

  private String box(Region object) {
    drawn.add(object.address());
    List<Cell> fields = new ArrayList<>(object.cells());
    fields.removeAll(heap.links(object));
    return fields.stream()
        .limit(MAX_CELLS)
        .map(cell -> " " + (cell.path().isEmpty() ? "" : Heap.label(cell) + "=") + value(cell))
        .collect(
            joining(
                "",
                "[" + object.name() + (heap.isNew(object) ? "*" : ""),
                fields.size() > MAX_CELLS ? " ...]" : "]"));
  }

  private String value(Cell cell) {
    return state.show(cell) + (heap.hasChanged(cell) ? "*" : "");
  }

  private void wrap(List<String> words) {
    StringBuilder line = new StringBuilder(INDENT + words.get(0));
    for (String word : words.subList(1, words.size())) {
      if (line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line = new StringBuilder(INDENT.repeat(2));
      }
      line.append(' ').append(word);
    }
    lines.add(line.toString());
  }
}
