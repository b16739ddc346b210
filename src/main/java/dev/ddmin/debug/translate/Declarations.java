package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the names and types in declarations. */
record Declarations(Types types, Macros macros, Function<Syntax, Optional<Long>> constants) {
  private static final Pattern SPECIFIER =
      Pattern.compile("primitive_type|type_identifier|(sized_type|struct|union|enum)_specifier");
  private static final Pattern DECLARATOR = Pattern.compile("identifier|.*_declarator");

  /**
   * What one declarator declares.
   *
   * @param name empty in a cast or a prototype
   * @param parameters of the function that it declares
   */
  record Declared(String name, Type type, Type result, List<Syntax> parameters) {}

  /** The declarators of a declaration, a parameter, a definition or a type in a cast. */
  static List<Syntax> declarators(Syntax declaration) {
    return declaration.parts().stream()
        .filter(part -> DECLARATOR.matcher(part.kind()).matches())
        .toList();
  }

  static boolean hasStorage(Syntax declaration, String word) {
    return declaration.parts().stream().anyMatch(part -> part.text().equals(word));
  }

  /** For what has at most one declarator. */
  Declared read(Syntax declaration) {
    return read(declaration, declarators(declaration).stream().findFirst());
  }

  Declared read(Syntax declaration, Optional<Syntax> declarator) {
    Type type = specified(declaration);
    Type result = Type.Other.VOID;
    List<Syntax> parameters = List.of();
    Optional<Syntax> rest = declarator;
    while (rest.isPresent() && !rest.get().is("identifier")) {
      Syntax outer = rest.get();
      Untranslatable.unless(!outer.hasError());
      boolean isAbstract = outer.kind().startsWith("abstract");
      if (outer.kind().endsWith("pointer_declarator")) {
        type = new Type.Pointer(type);
      } else if (outer.kind().endsWith("array_declarator")) {
        boolean hasLength = outer.parts().size() > (isAbstract ? 0 : 1);
        long length = hasLength ? constants.apply(outer.lastPart()).orElse(0L) : 0;
        type = new Type.Array(type, (int) Math.min(length, 1 << 20));
      } else if (outer.kind().endsWith("function_declarator")) {
        result = type;
        type = Type.Other.FUNCTION;
        parameters = outer.child("parameter_list").map(Syntax::parts).orElse(List.of());
      }
      rest = declarators(outer).stream().findFirst();
    }
    return new Declared(rest.map(Syntax::text).orElse(""), type, result, parameters);
  }

  /** The parameters of a function, with arrays and functions as the pointers that they are. */
  List<Declared> parameters(Declared function) {
    List<Declared> all = new ArrayList<>();
    for (Syntax parameter : function.parameters) {
      Declared declared = read(parameter);
      Type type = declared.type;
      if (type instanceof Type.Array array) {
        type = new Type.Pointer(array.element());
      } else if (type.equals(Type.Other.FUNCTION)) {
        type = new Type.Pointer(type);
      }
      if (!declared.name.isEmpty()) {
        all.add(new Declared(declared.name, type, Type.Other.VOID, List.of()));
      }
    }
    return all;
  }

  private Type specified(Syntax declaration) {
    return declaration.parts().stream()
        .filter(part -> SPECIFIER.matcher(part.kind()).matches())
        .findFirst()
        .map(specifier -> types.named(macros.typeName(specifier).replaceFirst("(?s)\\{.*", "")))
        .orElse(Type.Int.INT);
  }
}
