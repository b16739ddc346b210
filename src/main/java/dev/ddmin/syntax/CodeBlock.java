package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.input.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Code in another language than the text around it.
 *
 * @param whole with its tags or fences
 * @param margin what each of its lines starts with, as in a list or a quotation
 */
public record CodeBlock(Language language, Span whole, Span content, String margin) {
  private static final Pattern LINE_START = Pattern.compile("(?md)^(?=.|\n)");

  /** As it would be in a file of its own. */
  public Bytes code(Bytes text) {
    Bytes lines = text.slice(content.start(), content.end());
    String pattern = "(?md)^" + margin.replaceAll("\\s", "[ \t]?+");
    return margin.isEmpty() ? lines : Bytes.ofLatin1(lines.latin1().replaceAll(pattern, ""));
  }

  /** The text with other code in this block. A fence or tag that started a line still does. */
  public Bytes with(Bytes text, Bytes code) {
    String lines = code.latin1();
    if (text.at(content.end() - 1) == '\n' && !lines.isEmpty() && !lines.endsWith("\n")) {
      lines += "\n";
    }
    if (!margin.isEmpty()) {
      lines = LINE_START.matcher(lines).replaceAll(Matcher.quoteReplacement(margin));
    }
    return Edit.replace(content, Bytes.ofLatin1(lines)).apply(text);
  }
}
