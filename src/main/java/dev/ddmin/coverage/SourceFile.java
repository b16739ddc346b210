package dev.ddmin.coverage;

import dev.ddmin.input.Bytes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of a program's file, in any language. They are counted from 1. */
public final class SourceFile {
  private static final Pattern NO_CODE =
      Pattern.compile("\\s*+(?:(?://|/\\*(?!.*\\*/\\s*\\S)|#\\s).*|#|)", Pattern.DOTALL);
  private static final Pattern STARRED = Pattern.compile("\\s*+\\*(?:[\\s/].*)?", Pattern.DOTALL);
  private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)");

  private final Bytes bytes;
  private final List<String> lines;

  public SourceFile(Bytes bytes) {
    this.bytes = bytes;
    lines = text().lines().toList();
  }

  public Bytes bytes() {
    return bytes;
  }

  /** Without a byte order mark. */
  String text() {
    String text = bytes.toString();
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public int length() {
    return lines.size();
  }

  /** Empty outside the file. */
  public String line(int number) {
    return number < 1 || number > lines.size() ? "" : lines.get(number - 1);
  }

  /** Whether a line is there, and is neither blank nor a comment. */
  public boolean isCode(int number) {
    return !NO_CODE.matcher(line(number)).matches() && !continuesComment(number);
  }

  /** The package that it declares, in a language of the JVM. Empty if there is none. */
  String jvmPackage() {
    Matcher declared = PACKAGE.matcher(text());
    return declared.find() ? declared.group(1) : "";
  }

  /** Outside a comment, a line that starts with a star goes on with a product. */
  private boolean continuesComment(int number) {
    if (!STARRED.matcher(line(number)).matches()) {
      return false;
    }
    int above = number - 1;
    while (above > 0 && !line(above).contains("/*") && !line(above).contains("*/")) {
      above--;
    }
    return line(above).lastIndexOf("/*") > line(above).lastIndexOf("*/");
  }
}
