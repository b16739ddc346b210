package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Expr;
import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.debug.program.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Translates expressions. The smallest part that has no translation becomes opaque. */
final class Expressions {
  private static final Set<String> OUTPUT =
      Set.of("printf", "fprintf", "puts", "fputs", "putchar", "putc", "fputc", "fflush", "perror");

  final Declarations declarations;
  private final Names names;
  private final Macros macros;
  private final Types types;

  Expressions(Names names, Macros macros, Types types) {
    this.names = names;
    this.macros = macros;
    this.types = types;
    this.declarations = new Declarations(types, macros, this::constant);
  }

  /** An expression whose value is not used. */
  Expr effect(Syntax syntax) {
    return orOpaque(syntax, Type.Other.VOID, () -> translate(syntax));
  }

  Expr test(Syntax syntax) {
    return orOpaque(syntax, Type.Int.LONG, () -> Operations.tested(value(syntax)));
  }

  Expr value(Syntax syntax, Type type) {
    return orOpaque(syntax, type, () -> Operations.converted(value(syntax), type));
  }

  Optional<Long> constant(Syntax syntax) {
    return attempt(syntax).flatMap(Literals::fold);
  }

  private Expr value(Syntax syntax) {
    return orOpaque(syntax, Type.Int.LONG, () -> Operations.decayed(translate(syntax)));
  }

  private Expr orOpaque(Syntax syntax, Type type, Supplier<Expr> translation) {
    try {
      return translation.get();
    } catch (Untranslatable e) {
      Untranslatable.unless(syntax.isSource());
      return names.opaque(syntax, type, Optional.empty());
    }
  }

  private Optional<Expr> attempt(Syntax syntax) {
    try {
      return Optional.of(translate(syntax));
    } catch (Untranslatable e) {
      return Optional.empty();
    }
  }

  private Expr translate(Syntax syntax) {
    Untranslatable.unless(!syntax.hasError());
    if (syntax.is("parenthesized_expression")) {
      return translate(syntax.part(0));
    }
    Expr expr = byKind(syntax);
    return syntax.isSource() ? expr.at(syntax.span()) : expr;
  }

  private Expr byKind(Syntax syntax) {
    return switch (syntax.kind()) {
      case "identifier" -> identifier(syntax);
      case "null" -> Expr.NULL;
      case "true" -> Expr.TRUE;
      case "false" -> Expr.FALSE;
      case "number_literal" -> Literals.number(syntax.text());
      case "char_literal" -> Literals.character(syntax.text());
      case "string_literal", "concatenated_string" ->
          Macros.argument(syntax).map(this::translate).orElseGet(() -> foreign("char"));
      case "field_expression" -> field(syntax);
      case "subscript_expression" ->
          Operations.dereferenced(
              Operations.binary(value(syntax.part(0)), "+", value(syntax.part(1))));
      case "pointer_expression" ->
          syntax.operator().equals("*")
              ? Operations.dereferenced(value(syntax.part(0)))
              : lvalue(syntax.part(0)).address();
      case "unary_expression" -> Operations.unary(syntax.operator(), value(syntax.part(0)));
      case "binary_expression" ->
          Operations.binary(value(syntax.part(0)), syntax.operator(), value(syntax.part(1)));
      case "assignment_expression" -> assignment(syntax);
      case "update_expression" ->
          Operations.update(lvalue(syntax.part(0)), syntax.operator().substring(1), Expr.TRUE)
              .numbered(syntax.part(0).span().start() == syntax.span().start() ? 1 : 0);
      case "conditional_expression" ->
          Operations.conditional(
              test(syntax.part(0)),
              Operations.decayed(translate(syntax.part(1))),
              Operations.decayed(translate(syntax.part(2))));
      case "comma_expression" -> {
        Expr first = effect(syntax.part(0));
        Expr last = translate(syntax.part(1));
        yield Expr.of(Op.SEQUENCE, last.type(), first, last);
      }
      case "cast_expression" -> cast(declarations.read(syntax.part(0)).type(), syntax.part(1));
      case "sizeof_expression" -> size(syntax.part(0));
      case "call_expression" -> call(syntax);
      default -> throw new Untranslatable();
    };
  }

  private Expr identifier(Syntax syntax) {
    String name = syntax.text();
    return names
        .find(name)
        .map(Expr::of)
        .or(() -> macros.expand(syntax).map(this::translate))
        .or(() -> types.enumerator(name).map(value -> Expr.constant(value, Type.Int.INT)))
        .or(() -> Optional.of(foreign("void")).filter(any -> names.signatures.containsKey(name)))
        .orElseThrow(Untranslatable::new);
  }

  private Expr foreign(String target) {
    return Expr.constant(Expr.FOREIGN, new Type.Pointer(types.named(target)));
  }

  private Expr lvalue(Syntax syntax) {
    Expr expr = translate(syntax);
    Untranslatable.unless(expr.isLvalue());
    return expr;
  }

  private Expr field(Syntax syntax) {
    Expr object =
        syntax.operator().equals("->")
            ? Operations.dereferenced(value(syntax.part(0)))
            : translate(syntax.part(0));
    return Operations.field(object, syntax.part(1).text());
  }

  private Expr assignment(Syntax syntax) {
    Expr target = lvalue(syntax.part(0));
    Untranslatable.unless(target.type().isScalar());
    String symbol = syntax.operator().replace("=", "");
    return symbol.isEmpty()
        ? Expr.of(Op.ASSIGN, target.type(), target, value(syntax.part(1), target.type()))
        : Operations.update(target, symbol, value(syntax.part(1)));
  }

  private Expr cast(Type type, Syntax operand) {
    Expr cast =
        type.equals(Type.Other.VOID)
            ? Expr.of(Op.SEQUENCE, type, effect(operand))
            : Operations.converted(value(operand), type);
    // Never the operand itself, whose span would then be lost.
    return cast.span() == null ? cast : Expr.of(Op.CONVERT, type, cast);
  }

  private Expr size(Syntax operand) {
    Type type;
    if (operand.is("type_descriptor")) {
      type = declarations.read(operand).type();
    } else {
      // The grammar cannot tell a typedef in brackets from a variable.
      String name = operand.text().replaceAll("[()\\s]", "");
      boolean isType = name.matches("\\w+") && names.find(name).isEmpty();
      type = isType ? types.named(name) : translate(operand).type();
    }
    Untranslatable.unless(type.size() > 0);
    return Expr.constant(type.size(), Type.Int.SIZE);
  }

  private Expr call(Syntax syntax) {
    String name = syntax.part(0).text();
    List<Syntax> arguments = syntax.part(1).parts();
    Untranslatable.unless(!syntax.part(1).hasError() && names.find(name).isEmpty());
    List<Type> signature = names.signatures.get(name);
    if (signature != null) {
      Type result = signature.get(0);
      Untranslatable.unless(signature.size() == arguments.size() + 1);
      Untranslatable.unless(result.isScalar() || result.equals(Type.Other.VOID));
      List<Expr> values = new ArrayList<>();
      for (Syntax argument : arguments) {
        Type parameter = signature.get(values.size() + 1);
        Untranslatable.unless(parameter.isScalar());
        values.add(value(argument, parameter));
      }
      int site = syntax.isSource() ? syntax.span().start() : 0;
      return Expr.of(Op.CALL, result).with(values).named(name).numbered(site);
    }
    if (OUTPUT.contains(name)) {
      return output(arguments);
    }
    return switch (name + "/" + arguments.size()) {
      case "malloc/1" -> Expr.of(Op.ALLOCATE, Type.Pointer.ANY, value(arguments.get(0)));
      case "calloc/2" -> {
        Expr size = Operations.binary(value(arguments.get(0)), "*", value(arguments.get(1)));
        yield Expr.of(Op.ALLOCATE, Type.Pointer.ANY, size).numbered(1);
      }
      case "free/1" -> Expr.of(Op.FREE, Type.Other.VOID, value(arguments.get(0)));
      case "assert/1" -> Expr.of(Op.ASSERT, Type.Other.VOID, test(arguments.get(0)));
      case "abort/0" -> Expr.of(Op.ASSERT, Type.Other.VOID, Expr.FALSE);
      case "exit/1" -> Expr.of(Op.EXIT, Type.Other.VOID);
      default -> translate(macros.expand(syntax).orElseThrow(Untranslatable::new));
    };
  }

  /** Output changes no state, but its arguments may, and may crash. */
  private Expr output(List<Syntax> arguments) {
    List<Expr> values = new ArrayList<>();
    for (Syntax argument : arguments) {
      Optional<Expr> value = attempt(argument).filter(expr -> expr.type().isScalar());
      if (argument.subtree().anyMatch(part -> part.kind().matches("(call|update|assignment)_.*"))) {
        values.add(value(argument));
      } else {
        value.filter(expr -> !expr.contains(Op.OPAQUE)).ifPresent(values::add);
      }
    }
    return Expr.of(Op.OUTPUT, Type.Other.VOID).with(values);
  }
}
