package dev.ddmin.debug.program;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes a patch into the source, in the layout of the lines around it. */
public final class Rewriter {
  private final Source source;
  private final Patch patch;
  private final Map<Span, Statement.Gap> bareBodies = new HashMap<>();
  private final List<Splice> splices = new ArrayList<>();

  public Rewriter(Program program, Patch patch) {
    this.source = program.source();
    this.patch = patch;
    program.gaps().stream()
        .filter(gap -> !gap.hasBraces())
        .forEach(gap -> bareBodies.put(gap.block(), gap));
    patch.insertions().stream()
        .collect(
            Collectors.groupingBy(
                insertion -> insertion.gap().block(), LinkedHashMap::new, Collectors.toList()))
        .forEach(this::insert);
    patch.removed().forEach(point -> remove(point.span()));
    patch.guards().forEach((point, guard) -> guard(point.span(), guard));
    splices.addAll(patch.splices());
  }

  public String text() {
    return Splice.apply(source.text(), splices);
  }

  /** The line of the source at an offset, as it now reads. */
  public String lineAt(int offset) {
    return Splice.apply(source.text(), source.lineAt(offset), splices);
  }

  private void insert(Span block, List<Patch.Insertion> insertions) {
    boolean isBare = bareBodies.remove(block) != null;
    if (isBare && source.text(block).equals(";")) {
      String texts = insertions.stream().map(Patch.Insertion::text).collect(joining(" "));
      splices.add(
          Splice.replace(block, texts.matches("(?!if )[^;]*;") ? texts : "{ " + texts + " }"));
      return;
    }
    int header = source.text().substring(0, block.start()).stripTrailing().length();
    boolean hasOwnLines =
        source.startsLine(block.start())
            && source.endsLine(block.end())
            && source.text(source.lineAt(header)).matches("[^/#]*(\\)|else|do)\\s*");
    if (isBare) {
      splices.add(hasOwnLines ? Splice.insert(header, " {") : Splice.insert(block.start(), "{ "));
    }
    insertions.forEach(insertion -> splices.add(place(insertion, !isBare || hasOwnLines)));
    if (isBare) {
      splices.add(
          hasOwnLines
              ? lineAfter(block.end(), source.indentAt(header) + "}")
              : Splice.insert(block.end(), " }"));
    }
  }

  private Splice place(Patch.Insertion insertion, boolean mayAddLine) {
    Statement.Gap gap = insertion.gap();
    String text = insertion.text();
    Optional<Span> model = gap.previous().or(gap::next).filter(s -> source.startsLine(s.start()));
    String indent =
        source.indentAt(gap.previous().or(gap::next).orElse(gap.block()).start())
            + (gap.previous().or(gap::next).isEmpty() ? "    " : "");
    if (gap.previous().isPresent()) {
      int end = gap.previous().get().end();
      return mayAddLine && source.endsLine(end)
          ? lineAfter(end, indent + text)
          : Splice.insert(end, " " + text);
    }
    int open = gap.block().start() + 1;
    if (gap.hasBraces() && source.text().charAt(open - 1) == '{' && source.endsLine(open)) {
      return lineAfter(open, indent + text);
    }
    return gap.next().isEmpty()
        ? Splice.insert(open, " " + text + " ")
        : Splice.insert(
            gap.next().get().start(),
            text + (mayAddLine && model.isPresent() ? source.lineBreak() + indent : " "));
  }

  private Splice lineAfter(int offset, String line) {
    return Splice.insert(source.lineAt(offset).end(), source.lineBreak() + line);
  }

  private void remove(Span statement) {
    Span first = source.lineAt(statement.start());
    Span last = source.lineAt(statement.end());
    String rest = source.text(new Span(statement.end(), last.end()));
    boolean followsLabel =
        source.text().substring(0, statement.start()).stripTrailing().endsWith(":");
    if (bareBodies.containsKey(statement) || followsLabel) {
      splices.add(Splice.replace(statement, "{}"));
    } else if (source.startsLine(statement.start())
        && rest.isBlank()
        && patch.insertions().stream()
            .noneMatch(one -> one.gap().next().equals(Optional.of(statement)))) {
      splices.add(Splice.replace(new Span(source.lineAt(first.start() - 1).end(), last.end()), ""));
    } else {
      int spaces = rest.length() - rest.stripLeading().length();
      splices.add(Splice.replace(new Span(statement.start(), statement.end() + spaces), ""));
    }
  }

  /** In a body without braces, a new if would take over the else that follows. */
  private void guard(Span statement, String condition) {
    boolean isBare = bareBodies.containsKey(statement);
    splices.add(
        Splice.around(
            statement, (isBare ? "{ " : "") + "if (" + condition + ") ", isBare ? " }" : ""));
  }
}
