package dev.ddmin.report.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.process.Terminal;
import dev.ddmin.process.Terminal.Job;
import dev.ddmin.process.Terminal.Size;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Standard error: lines that stay, and below them a panel that is redrawn.
 *
 * <p>Between frames the cursor rests on an empty line above the panel, and no mode of the terminal
 * is changed. To erase is then to clear all below the cursor, however a resize has wrapped the
 * panel, and nothing above can come to harm.
 */
public final class Screen {
  private static final String CLEAR_BELOW = "\033[J";
  private static final String CLEAR_LINE = "\033[K";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";
  // Ctrl-C discards pending output, and so may cut a frame short of its WRAP. The step to the right
  // is for tmux, which files away a screen that is cleared from its corner.
  private static final String ERASE = WRAP + "\r" + CLEAR_LINE + "\033[C" + CLEAR_BELOW + "\r";
  // Java cannot act on Ctrl-Z or kill -9. This shell sees the one, and its input ends at the other.
  private static final String SWEEPER =
      "trap '' INT QUIT TERM; trap exit TSTP; trap 'printf \"\\033[J\" >&2' EXIT; read -r line";

  private final PrintStream err;
  // One search may run within another, as in bisect --isolate. The innermost is shown.
  private final Deque<Panel> panels = new ArrayDeque<>();
  private @Nullable Frame shown;
  private @Nullable Process sweeper;
  private boolean gaveWay;

  private record Frame(Size size, List<String> lines) {}

  public Screen(PrintStream err) {
    this.err = err;
  }

  /** Prints a line that stays. The panel returns below it with its next frame. */
  public synchronized void println(String line) {
    erase();
    err.println(line);
  }

  /** Ends the redrawing, for the result may reach this terminal at any time, through any pipe. */
  public synchronized void giveWay() {
    erase();
    gaveWay = true;
  }

  public synchronized void open(Panel panel) {
    panels.push(panel);
  }

  public synchronized void close(Panel panel) {
    panels.remove(panel);
    erase();
    if (sweeper != null) {
      sweeper.destroyForcibly();
      sweeper = null;
    }
  }

  /** Draws the panel, or where that cannot be done prints its plain line if one is due. */
  public void refresh(Panel panel) {
    Job job = Terminal.isStandardError() ? Terminal.job() : Job.UNKNOWN;
    if (job == Job.BACKGROUND) {
      // The terminal is someone else's for now.
      return;
    }
    TerminalStyle look = TerminalStyle.ofUser();
    Frame frame = null;
    if (job == Job.FOREGROUND && look.moves()) {
      Size size = Terminal.size();
      // The last column is left free, as terminals disagree on what follows a full line.
      List<Line> lines = panel.lines(new Size(size.rows() - 1, size.columns() - 1), look);
      frame = new Frame(size, lines.stream().map(line -> line.render(look)).toList());
    }
    show(panel, frame);
  }

  private synchronized void show(Panel panel, @Nullable Frame frame) {
    if (!panel.equals(panels.peek())) {
      return;
    }
    if (frame == null || frame.lines.isEmpty() || gaveWay) {
      erase();
      panel.plainLine().ifPresent(line -> println("ddmin: " + line));
    } else if (!frame.equals(shown)) {
      keepSweeper();
      boolean resized = shown != null && !shown.size.equals(frame.size);
      // Without wrapping, a character wider than we think cannot throw out the count of lines.
      StringBuilder text = new StringBuilder(resized ? ERASE : "\r" + CLEAR_LINE).append(NO_WRAP);
      frame.lines.forEach(line -> text.append("\r\n" + CLEAR_LINE).append(line));
      write(text + CLEAR_BELOW + WRAP + "\r\033[" + frame.lines.size() + "A");
      shown = frame;
    }
  }

  private void erase() {
    if (shown != null) {
      write(ERASE);
      shown = null;
    }
  }

  /** In one piece, and not if the job has just been sent to the background. */
  private void write(String text) {
    if (Terminal.job() == Job.FOREGROUND) {
      err.writeBytes(text.getBytes(UTF_8));
      err.flush();
    }
  }

  private void keepSweeper() {
    if (sweeper == null || !sweeper.isAlive()) {
      try {
        sweeper = new ProcessBuilder("sh", "-c", SWEEPER).redirectError(Redirect.INHERIT).start();
      } catch (IOException e) {
        // At worst a panel stays on the screen.
        sweeper = null;
      }
    }
  }
}
