package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Program;
import dev.ddmin.debug.program.Routine;
import dev.ddmin.debug.program.Source;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.DebugException;
import dev.ddmin.debug.tool.Gdb;
import dev.ddmin.input.Span;
import dev.ddmin.syntax.Parser;
import dev.ddmin.syntax.Tree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Translates a C file. gdb must not be given another program while this is in use. */
public final class Translator {
  // As many as the hooks of the real program have room for.
  private static final int MAX_POINTS = 65_536;

  private final Source source;
  private final Syntax root;
  private final Macros macros;
  private final MacroLoops macroLoops;
  private final Types types;

  /** Throws with the compiler's words if the text does not compile. */
  public Translator(Source source, Cc compiler, Parser parser) {
    this.source = source;
    Path object = compiler.tools().file("types.o");
    compiler.require(
        source.text(),
        "-w",
        "-g",
        "-fno-eliminate-unused-debug-types",
        "-c",
        "-o",
        object.toString());
    Gdb gdb = compiler.tools().gdb();
    gdb.load(object);
    types = new Types(gdb);
    macroLoops = MacroLoops.parse(Macros.withoutConditionals(source.text(), compiler), parser);
    Tree tree = macroLoops.tree();
    if (tree.errors().isEmpty()) {
      throw new DebugException("the grammar of C does not load, or the file is over 1 MiB");
    }
    root = Syntax.of(tree);
    macros = new Macros(root, compiler, parser);
  }

  /** The program, in which the named functions and those without a translation are opaque. */
  public Program translate(Set<String> leftOut) {
    Names names = new Names();
    Expressions expressions = new Expressions(names, macros, types);
    Map<Declarations.Declared, Syntax> bodies = new LinkedHashMap<>();
    Map<String, Span> untranslated = new LinkedHashMap<>();
    for (Syntax part : root.parts()) {
      try {
        if (part.is("declaration")
            && !part.hasError()
            && !Declarations.hasStorage(part, "extern")) {
          declareGlobals(part, expressions.declarations, names);
        } else if (part.is("function_definition")) {
          Declarations.Declared function = expressions.declarations.read(part);
          if (leftOut.contains(function.name())) {
            untranslated.put(function.name(), part.lastPart().span());
          } else {
            names.signatures.put(function.name(), signature(function, expressions.declarations));
            bodies.put(function, part.lastPart());
          }
        }
      } catch (Untranslatable e) {
        // Code that names it becomes opaque.
      }
    }
    Statements statements = new Statements(source, names, expressions, macroLoops.spans());
    Map<String, Routine> routines = new LinkedHashMap<>();
    for (Map.Entry<Declarations.Declared, Syntax> body : bodies.entrySet()) {
      String name = body.getKey().name();
      try {
        routines.put(name, names.inBlock(() -> statements.routine(body.getKey(), body.getValue())));
      } catch (Untranslatable e) {
        return translate(
            Stream.concat(leftOut.stream(), Stream.of(name)).collect(Collectors.toSet()));
      }
    }
    if (statements.points.size() > MAX_POINTS) {
      throw new DebugException("the file has more than 65,536 statements");
    }
    return new Program(
        source,
        routines,
        untranslated,
        names.variables,
        statements.points,
        statements.gaps,
        statements.loops,
        names.opaques);
  }

  private static List<Type> signature(Declarations.Declared function, Declarations declarations) {
    List<Type> all = new ArrayList<>(List.of(function.result()));
    declarations.parameters(function).forEach(parameter -> all.add(parameter.type()));
    return all;
  }

  private static void declareGlobals(Syntax declaration, Declarations declarations, Names names) {
    for (Syntax declarator : Declarations.declarators(declaration)) {
      Declarations.Declared declared = declarations.read(declaration, Optional.of(declarator));
      if (!declared.type().equals(Type.Other.FUNCTION) && names.find(declared.name()).isEmpty()) {
        names.declare(declared.name(), declared.type(), true);
      }
    }
  }
}
