package dev.ddmin.debug.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.debug.translate.Translator;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import dev.ddmin.syntax.Parser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Translates a source file, and builds it with hooks and with a patch. */
public record Builder(Cc compiler) {
  private static final String WRAPPED =
      "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=srand,--wrap=read";

  /** A program, and an executable of it with a patch. */
  public record Build(Program program, Patch patch, Path executable) {}

  /** A function that does not compile with hooks in it is left as it is. */
  public Build load(Source source, Parser parser) {
    Translator translator = new Translator(source, compiler, parser);
    Set<String> leftOut = new HashSet<>();
    while (true) {
      Program program = translator.translate(leftOut);
      Path executable = newExecutable();
      Execution build = compile(program, Patch.NONE, executable);
      if (!build.exit().equals(Exit.SUCCESS)) {
        if (!leftOut.addAll(functionsWithErrors(program, build))) {
          // The linker's words about the user's own text are the plainer.
          compiler.require(source.text(), "-w", "-o", executable.toString(), "-lm");
          throw compiler.failure(build);
        }
      } else if (program.routines().containsKey("main")) {
        return new Build(program, Patch.NONE, executable);
      } else {
        throw new DebugException(
            "cannot step through main. It must be in this file, and have no backward goto and no"
                + " return in a loop that a macro begins. Move those into a function of their own");
      }
    }
  }

  /** Empty if the patch does not compile, as when it assigns to a constant. */
  public Optional<Build> build(Program program, Patch patch) {
    Path executable = newExecutable();
    return Optional.of(new Build(program, patch, executable))
        .filter(any -> compile(program, patch, executable).exit().equals(Exit.SUCCESS));
  }

  // gdb would take a file of the same name and second for the one that it has read.
  private Path newExecutable() {
    return compiler.tools().file("program" + System.nanoTime());
  }

  private Execution compile(Program program, Patch patch, Path executable) {
    String hooks = hooks().toString();
    return compiler.compile(
        Instrumenter.instrument(program, patch),
        "-w",
        "-include",
        compiler.tools().file("hooks.h").toString(),
        hooks,
        WRAPPED,
        "-lm",
        "-o",
        executable.toString());
  }

  private Path hooks() {
    Toolchain tools = compiler.tools();
    Path object = tools.file("hooks.o");
    if (!Files.exists(object)) {
      String header = copy("hooks.h").toString();
      String code = copy("hooks.c").toString();
      Execution build =
          tools.cc(List.of("-w", "-fPIE", "-include", header, "-c", code, "-o", object.toString()));
      if (!build.exit().equals(Exit.SUCCESS)) {
        throw new DebugException("cc must be GCC or Clang, with a C library:\n" + build.text());
      }
    }
    return object;
  }

  private Path copy(String name) {
    try {
      return compiler
          .tools()
          .write(name, IOUtils.resourceToString("/dev/ddmin/debug/" + name, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> functionsWithErrors(Program program, Execution build) {
    Source source = program.source();
    List<Integer> lines =
        Pattern.compile(":(\\d+):\\d+: (error|note)")
            .matcher(build.err().text())
            .results()
            .map(error -> Integer.valueOf(error.group(1)))
            .toList();
    return program.routines().values().stream()
        .filter(
            routine ->
                lines.stream()
                    .anyMatch(
                        line ->
                            source.line(routine.span().start()) <= line
                                && line <= routine.exit().line()))
        .map(Routine::name)
        .toList();
  }
}
