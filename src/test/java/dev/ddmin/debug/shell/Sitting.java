package dev.ddmin.debug.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A shell in the test's own Java. All tests of a class share one gdb and one grammar. */
abstract class Sitting {
  static final String LIST =
      """
      #include <stdio.h>
      #include <stdlib.h>
      typedef struct node { int key; struct node *next; } Node;
      static Node *cons(int key, Node *rest) {
        Node *fresh = malloc(sizeof(Node)); fresh->key = key; fresh->next = rest;
        return fresh;
      }
      """;

  private static Toolchain tools;
  private static Parser parser;

  @TempDir Path work;
  Interpreter shell;
  Path file;
  private final StringBuilder said = new StringBuilder();

  @BeforeAll
  static void startTools() throws IOException {
    Stream.of("cc", "gdb", "z3").forEach(Tools::require);
    tools = new Toolchain();
    parser = new Parser(Language.named("c"), notice -> {});
  }

  @AfterAll
  static void endTools() {
    if (tools != null) {
      parser.close();
      tools.close();
    }
  }

  void open(String text, String... flags) throws IOException {
    file = Files.writeString(work.resolve("a.c"), text, ISO_8859_1);
    Cc compiler = new Cc(tools, file, List.of(flags));
    Screen screen =
        new Screen(
            line -> said.append(line).append('\n'),
            line -> said.append("error: ").append(line).append('\n'),
            () -> 100);
    shell = new Interpreter(compiler, source -> new Builder(compiler).load(source, parser), screen);
    shell.load();
  }

  /**
   * Carries out commands, which semicolons divide, and gives all that was said since the last time.
   */
  String type(String commands) {
    Stream.of(commands.split("; ")).forEach(shell::execute);
    String text = said.toString();
    said.setLength(0);
    assertThat(text).doesNotContain("a bug in ddmin");
    return text;
  }

  String rewritten() throws IOException {
    type("rewrite " + work.resolve("b.c"));
    return Files.readString(work.resolve("b.c"), ISO_8859_1);
  }
}
