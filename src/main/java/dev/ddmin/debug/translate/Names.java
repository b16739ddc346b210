package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Opaque;
import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.program.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What the names in a file mean, at the place that is being translated. */
final class Names {
  final List<Variable> variables = new ArrayList<>();
  final List<Opaque> opaques = new ArrayList<>();

  /** The result and then the parameters of each function that is translated. */
  final Map<String, List<Type>> signatures = new HashMap<>();

  private final Map<String, Variable> globals = new HashMap<>();
  private Map<String, Variable> locals = new LinkedHashMap<>();

  Variable declare(String name, Type type, boolean isGlobal) {
    Variable variable = new Variable(variables.size(), name, type, isGlobal);
    variables.add(variable);
    (isGlobal ? globals : locals).put(name, variable);
    return variable;
  }

  Optional<Variable> find(String name) {
    return Optional.ofNullable(locals.getOrDefault(name, globals.get(name)));
  }

  List<Variable> scope() {
    return List.copyOf(locals.values());
  }

  /** What the work declares is forgotten after it. */
  <T> T inBlock(Supplier<T> work) {
    Map<String, Variable> outer = locals;
    locals = new LinkedHashMap<>(outer);
    try {
      return work.get();
    } finally {
      locals = outer;
    }
  }

  /** Leaves code to the real program. */
  Expr opaque(Syntax syntax, Type type, Optional<Variable> declared) {
    List<Variable> inputs =
        syntax
            .subtree()
            .filter(part -> part.is("identifier"))
            .flatMap(name -> find(name.text()).stream())
            .filter(input -> input.type().isTracked() && !declared.equals(Optional.of(input)))
            .distinct()
            .toList();
    // A macro may use its argument twice.
    int id =
        opaques.stream()
            .filter(other -> other.span().equals(syntax.span()))
            .mapToInt(Opaque::id)
            .findFirst()
            .orElse(opaques.size());
    if (id == opaques.size()) {
      opaques.add(new Opaque(id, syntax.span(), !type.equals(Type.Other.VOID), inputs, declared));
    }
    return Expr.of(Op.OPAQUE, type).with(inputs.stream().map(Expr::of).toList()).numbered(id);
  }
}
