package dev.ddmin.debug.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.BOMInputStream;
import org.jline.utils.Signals;

/**
 * {@code ddmin debug}, from its first command to its last.
 *
 * @param flags for the C compiler
 * @param history the file that keeps what was typed, if commands come from a terminal
 */
public record DebugShell(Path source, List<String> flags, Screen screen, Optional<Path> history) {
  static final String PROMPT = "(ddmin) ";

  /** Returns whether the program could be compiled. */
  public boolean run(InputStream in) throws IOException {
    try (Toolchain tools = new Toolchain()) {
      Cc compiler = new Cc(tools, source, flags);
      Interpreter interpreter = new Interpreter(compiler, text -> load(text, compiler), screen);
      interpreter.load();
      if (history.isPresent()) {
        readTerminal(interpreter, history.get());
      } else {
        readPipe(interpreter, in);
      }
      return interpreter.isLoaded();
    }
  }

  private Builder.Build load(Source text, Cc compiler) {
    try (Parser parser = new Parser(Language.named("c"), screen.errors())) {
      return new Builder(compiler).load(text, parser);
    }
  }

  private void readTerminal(Interpreter interpreter, Path file) throws IOException {
    screen.out().accept("'start' runs " + source + ", and 'help' lists the commands.");
    try (Prompt prompt = new Prompt(interpreter, file)) {
      boolean goesOn = true;
      while (goesOn) {
        goesOn = prompt.read(screen).filter(interpreter::execute).isPresent();
      }
    }
  }

  /** Each command is repeated before its answer, as a terminal would show it. */
  private void readPipe(Interpreter interpreter, InputStream in) throws IOException {
    Object before = Signals.register("INT", interpreter::interrupt);
    try {
      BufferedReader lines =
          new BufferedReader(
              new InputStreamReader(BOMInputStream.builder().setInputStream(in).get(), UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank() && !line.strip().startsWith("#")) {
          screen.out().accept(PROMPT + line.strip());
        }
        if (!interpreter.execute(line)) {
          return;
        }
      }
    } finally {
      Signals.unregister("INT", before);
    }
  }
}
