package dev.ddmin.debug.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.state.Cell;
import dev.ddmin.debug.state.Region;
import dev.ddmin.debug.state.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws a heap as SVG: lists from left to right, trees from the top, and what changed in red. */
public final class HeapSvg {
  private static final int MAX_OBJECTS = 500;
  private static final int MAX_CELLS = 12;
  private static final int LINE = 18;
  private static final int CHAR = 8;
  private static final int GAP = 50;

  /** A box's place, in columns and rows. */
  private record Place(double column, int row) {}

  private final Heap heap;
  private final State state;
  private final Map<Region, Place> places = new LinkedHashMap<>();
  private final StringBuilder out = new StringBuilder();
  private final int boxWidth;
  private final int rowHeight;
  private final int top;
  private double nextColumn;

  private HeapSvg(Heap heap) {
    this.heap = heap;
    this.state = heap.state();
    List<Region> objects = heap.objects();
    boxWidth =
        CHAR
            * (2
                + objects.stream()
                    .flatMap(one -> cells(one).stream())
                    .mapToInt(cell -> field(cell).length())
                    .max()
                    .orElse(8));
    rowHeight =
        GAP + LINE * (2 + objects.stream().mapToInt(one -> cells(one).size()).max().orElse(0));
    top = LINE * (frames().size() + 4);
  }

  public static String draw(Heap heap, String title) {
    return new HeapSvg(heap).document(title);
  }

  private String document(String title) {
    for (Region root : heap.roots()) {
      nextColumn = 0;
      place(root, places.values().stream().mapToInt(place -> place.row + 1).max().orElse(0));
    }
    text(LINE, LINE, title, "title");
    List<String> frames = frames();
    IntStream.range(0, frames.size()).forEach(i -> text(LINE, LINE * (i + 2), frames.get(i), ""));
    places.keySet().forEach(this::box);
    places.keySet().forEach(this::arrows);
    int longest =
        Stream.concat(Stream.of(title), frames.stream()).mapToInt(String::length).max().orElse(0);
    int width =
        Math.max(
                CHAR * longest,
                places.keySet().stream().mapToInt(this::x).max().orElse(0) + boxWidth)
            + 2 * GAP;
    int height = places.keySet().stream().mapToInt(one -> y(one) + rowHeight).max().orElse(top);
    return """
    <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d">
    <style>text{font:13px monospace;white-space:pre}.title{font-weight:bold}.name{fill:#0550ae}
    .box{fill:#f6f8fa;stroke:#444}.link{fill:none;stroke:#444;marker-end:url(#tip)}
    text.changed{fill:#cf222e;font-weight:bold}path.changed,rect.changed{stroke:#cf222e;stroke-width:2}</style>
    <marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerUnits="userSpaceOnUse" \
    markerWidth="9" markerHeight="9" orient="auto"><path d="M0 0L8 4L0 8z" fill="#444"/></marker>
    <rect width="100%%" height="100%%" fill="white"/>
    %3$s</svg>
    """
        .formatted(width, height, out);
  }

  /** A tree's nodes get their columns in order, so that none lies over another. */
  private void place(Region object, int row) {
    if (places.containsKey(object) || places.size() >= MAX_OBJECTS) {
      return;
    }
    places.put(object, new Place(nextColumn, row));
    List<Cell> links = heap.links(object);
    if (links.size() == 1) {
      nextColumn++;
      heap.target(links.get(0)).ifPresent(next -> place(next, row));
      return;
    }
    for (int i = 0; i < links.size(); i++) {
      if (i == links.size() / 2) {
        places.put(object, new Place(nextColumn, row));
        nextColumn += 0.6;
      }
      heap.target(links.get(i)).ifPresent(child -> place(child, row + 1));
    }
  }

  private void box(Region object) {
    int x = x(object);
    int y = y(object);
    List<Cell> cells = cells(object);
    out.append(
        "<rect class=\"box%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"4\"/>\n"
            .formatted(
                heap.isNew(object) ? " changed" : "",
                x,
                y,
                boxWidth,
                LINE * (cells.size() + 1) + 6));
    text(x + CHAR, y + LINE, object.name(), "title");
    for (int i = 0; i < cells.size(); i++) {
      text(
          x + CHAR,
          y + LINE * (i + 2),
          field(cells.get(i)),
          heap.hasChanged(cells.get(i)) ? "changed" : "");
    }
    List<Region> pointers =
        heap.variables(state.position().depth()).stream()
            .filter(
                variable ->
                    variable.type() instanceof Type.Pointer
                        && state.value(variable.address()) == object.address())
            .toList();
    boolean hasMoved =
        pointers.stream().anyMatch(variable -> heap.hasChanged(variable.cells().get(0)));
    if (!pointers.isEmpty()) {
      text(
          x,
          y - 5,
          pointers.stream().map(Region::name).collect(joining(" ")),
          hasMoved ? "changed" : "name");
    }
  }

  private void arrows(Region object) {
    List<Cell> cells = cells(object);
    for (int i = 0; i < cells.size(); i++) {
      Region target = heap.target(cells.get(i)).filter(places::containsKey).orElse(null);
      if (target != null) {
        String style = heap.hasChanged(cells.get(i)) ? "link changed" : "link";
        out.append(
            "<path class=\"%s\" d=\"%s\"/>\n"
                .formatted(style, curve(object, LINE * (i + 2) - 4, target)));
      }
    }
  }

  private String curve(Region from, int down, Region to) {
    boolean goesRight = x(to) >= x(from);
    int x = x(from) + (goesRight ? boxWidth : 0);
    int y = y(from) + down;
    int bend = goesRight ? GAP / 2 : -GAP / 2;
    if (y(to) == y(from) && Math.abs(x(to) - x(from)) == boxWidth + GAP) {
      return "M%d %dH%d".formatted(x, y, x(to) + (goesRight ? 0 : boxWidth));
    }
    int endX = x(to) + boxWidth * (goesRight ? 3 : 4) / 5;
    boolean isBelow = y(to) > y(from);
    int endY = y(to) + (isBelow ? 0 : LINE * (cells(to).size() + 1) + 6);
    int pull = y(to) == y(from) ? GAP : 0;
    return "M%d %dC%d %d %d %d %d %d"
        .formatted(x, y, x + bend, y + 2 * pull, endX, endY + (isBelow ? -GAP : GAP), endX, endY);
  }

  private List<String> frames() {
    List<String> frames = new ArrayList<>();
    for (int depth = state.position().depth(); depth >= 0 && frames.size() < MAX_CELLS; depth--) {
      String values =
          heap.variables(depth).stream()
              .filter(variable -> variable.type().isScalar())
              .map(variable -> "  " + variable.name() + " = " + state.show(variable.cells().get(0)))
              .collect(joining());
      if (!values.isEmpty()) {
        frames.add(heap.frameName(depth) + ":" + values);
      }
    }
    return frames;
  }

  private static List<Cell> cells(Region object) {
    return object.cells().stream().limit(MAX_CELLS).toList();
  }

  private String field(Cell cell) {
    return (Heap.label(cell) + " " + state.show(cell)).strip();
  }

  private int x(Region object) {
    return GAP + (int) (requireNonNull(places.get(object)).column * (boxWidth + GAP));
  }

  private int y(Region object) {
    return top + requireNonNull(places.get(object)).row * rowHeight;
  }

  private void text(int x, int y, String text, String style) {
    String escaped =
        text.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replaceAll("[\\p{Cc}\\x{fffe}\\x{ffff}]", " ");
    out.append("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>\n".formatted(style, x, y, escaped));
  }
}
