package dev.ddmin.debug.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads commands from a terminal, with history and completion. */
final class Prompt implements AutoCloseable {
  private final Terminal terminal;
  private final LineReader reader;
  private final Interpreter interpreter;
  private String repeated = "";

  Prompt(Interpreter interpreter, Path history) throws IOException {
    this.interpreter = interpreter;
    terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider("exec")
            .dumb(true)
            .encoding(UTF_8)
            .graphemeCluster(false)
            .build();
    terminal.handle(Terminal.Signal.INT, signal -> interpreter.interrupt());
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .parser(new DefaultParser().escapeChars(null).quoteChars(new char[0]))
            .completer(this::complete)
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .variable(LineReader.ERRORS, 0)
            .variable(LineReader.HISTORY_FILE, history)
            .build();
  }

  /** Empty at Ctrl-D. As in gdb, an empty line repeats a step. */
  Optional<String> read(Screen screen) {
    try {
      String line = reader.readLine(DebugShell.PROMPT);
      String command = line.isBlank() ? repeated : line;
      repeated = command.strip().matches("n|next|s|step") ? command : "";
      return Optional.of(command);
    } catch (UserInterruptException e) {
      screen.out().accept("Interrupted. 'quit' or Ctrl-D ends the shell.");
      return Optional.of("");
    } catch (EndOfFileException | IOError e) {
      return Optional.empty();
    }
  }

  private void complete(LineReader unused, ParsedLine line, List<Candidate> candidates) {
    String verb = line.words().get(0);
    List<String> words = List.of();
    if (line.wordIndex() == 0) {
      words = Stream.of(Verb.values()).map(Verb::word).toList();
    } else if (verb.matches("change|set|print|p")) {
      words = interpreter.names();
    } else if (verb.matches("break|b") && interpreter.isLoaded()) {
      words = List.copyOf(interpreter.session().program().routines().keySet());
    } else if (verb.matches("rewrite|draw|start|run")) {
      words = files(line.word());
    }
    words.forEach(
        word ->
            candidates.add(new Candidate(word, word, null, null, null, null, !word.endsWith("/"))));
  }

  private static List<String> files(String typed) {
    String directory = typed.substring(0, typed.lastIndexOf('/') + 1);
    return Stream.ofNullable(new File(directory + ".").listFiles())
        .flatMap(Stream::of)
        .map(file -> directory + file.getName() + (file.isDirectory() ? "/" : ""))
        .toList();
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}
