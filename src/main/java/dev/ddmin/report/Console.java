package dev.ddmin.report;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Text;
import dev.ddmin.output.OutputFile;
import dev.ddmin.process.Terminal;
import dev.ddmin.report.live.Screen;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard output, for results, and standard error, for all else. */
public record Console(OutputStream out, Screen screen, Verbosity verbosity) {

  private static final int PREVIEW_BYTES = 4000;

  /** How much is said beside errors. */
  public enum Verbosity {
    QUIET,
    NORMAL,
    VERBOSE
  }

  public Console(OutputStream out, PrintStream err, Verbosity verbosity) {
    this(out, new Screen(err), verbosity);
  }

  public Console with(Verbosity other) {
    return new Console(out, screen, other);
  }

  public void error(String message) {
    screen.println("ddmin: " + Text.safe(message));
  }

  public void notice(String message) {
    if (verbosity != Verbosity.QUIET) {
      error(message);
    }
  }

  public void detail(String message) {
    if (verbosity == Verbosity.VERBOSE) {
      error(message);
    }
  }

  /** Prints the exact bytes; on a terminal, a safe preview. */
  public void result(Bytes bytes) throws IOException {
    if (!Terminal.isStandardOutput()) {
      print(bytes);
      return;
    }
    int shown = Math.min(bytes.length(), PREVIEW_BYTES);
    String text = Text.safe(bytes.slice(0, shown).toString().replace("\r\n", "\n"));
    String end = text.isEmpty() || text.endsWith("\n") ? "" : "\n";
    String rest = "[and " + Text.count(bytes.length() - shown, "more byte") + "]\n";
    print(Bytes.utf8(text + end + (shown < bytes.length() ? rest : "")));
  }

  /** Prints the exact bytes. */
  public void print(Bytes bytes) throws IOException {
    screen.giveWay();
    try {
      bytes.writeTo(out);
      out.flush();
    } catch (IOException e) {
      if (!OutputFile.isClosedPipe(e)) {
        throw new IOException("standard output: " + e.getMessage(), e);
      }
    }
  }
}
