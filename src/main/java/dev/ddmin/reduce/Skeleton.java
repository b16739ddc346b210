package dev.ddmin.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Span;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.CodeBlock;
import dev.ddmin.syntax.CodeBlocks;
import dev.ddmin.syntax.Language;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A document with one character in place of each block of code, so that the document's passes can
 * delete a block but cannot misread it.
 */
final class Skeleton {
  // Unicode's planes for private use, and how UTF-8 writes them.
  private static final int FIRST = 0xf0000;
  private static final int MOST = 1 << 16;
  private static final Pattern PLACEHOLDER = Pattern.compile("\363[\260-\277][\200-\277]{2}");
  private static final Pattern LINE_END = Pattern.compile("[ \t]*+(?:\r\n?|\n)");

  private record Marks(Language language, boolean closed) {}

  private final Bytes document;
  private final Language language;
  private final List<CodeBlock> blocks;

  Skeleton(Bytes document, Language language) {
    this.document = document;
    this.language = language;
    List<CodeBlock> found = CodeBlocks.of(document, language);
    boolean clashes = !found.isEmpty() && PLACEHOLDER.matcher(document.latin1()).find();
    this.blocks = clashes || found.size() > MOST ? List.of() : found;
  }

  List<CodeBlock> blocks() {
    return blocks;
  }

  Bytes text() {
    Edit.Builder edit = new Edit.Builder();
    for (int i = 0; i < blocks.size(); i++) {
      Span hidden = hidden(blocks.get(i));
      edit.replace(hidden.start(), hidden.end(), Bytes.utf8(Character.toString(FIRST + i)));
    }
    return edit.build().apply(document);
  }

  /** The document with nothing between its blocks but the line end after each. */
  Bytes onlyBlocks() {
    BitSet gone = new BitSet();
    gone.set(0, document.length());
    Matcher lineEnd = LINE_END.matcher(document.latin1());
    for (CodeBlock block : blocks) {
      int end = block.whole().end();
      boolean endsLine = lineEnd.region(end, document.length()).lookingAt();
      gone.clear(block.whole().start(), endsLine ? lineEnd.end() : end);
    }
    return document.without(gone);
  }

  /** The document that an edited skeleton stands for. */
  Bytes expand(Bytes edited) {
    return blocks.isEmpty()
        ? edited
        : Bytes.ofLatin1(
            PLACEHOLDER
                .matcher(edited.latin1())
                .replaceAll(
                    placeholder -> {
                      Span hidden = hidden(block(placeholder));
                      return Matcher.quoteReplacement(
                          document.latin1(hidden.start(), hidden.end()));
                    }));
  }

  /** Whether each block that is left is still marked as code of its language. */
  boolean keepsMarks(Bytes edited) {
    if (blocks.isEmpty()) {
      return true;
    }
    Bytes expanded = expand(edited);
    List<Marks> marked = new ArrayList<>();
    CodeBlocks.of(expanded, language).forEach(block -> marked.add(marks(block, expanded)));
    return PLACEHOLDER
        .matcher(edited.latin1())
        .results()
        .allMatch(placeholder -> marked.remove(marks(block(placeholder), document)));
  }

  private static Marks marks(CodeBlock block, Bytes text) {
    boolean closed = !text.latin1(block.content().end(), block.whole().end()).isBlank();
    return new Marks(block.language(), closed);
  }

  /** Whether there is nothing but one block. */
  boolean isBare() {
    Span whole = blocks.size() == 1 ? blocks.get(0).whole() : new Span(0, 0);
    return Edit.delete(whole.start(), whole.end()).apply(document).latin1().isBlank();
  }

  /** The line end after the code stays in sight, so that the lines around it are as they were. */
  private Span hidden(CodeBlock block) {
    int end = block.content().end();
    while (Unit.isBlank(document.at(end - 1))) {
      end--;
    }
    return new Span(block.content().start(), end);
  }

  private CodeBlock block(MatchResult placeholder) {
    return blocks.get(Bytes.ofLatin1(placeholder.group()).toString().codePointAt(0) - FIRST);
  }
}
