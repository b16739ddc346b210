package dev.ddmin.debug.program;

import static java.util.Objects.requireNonNull;

import dev.ddmin.debug.program.Expr.Op;
import dev.ddmin.input.Span;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A C file, translated.
 *
 * @param untranslated the bodies of the functions that run as a library's would, by their names
 */
public record Program(
    Source source,
    Map<String, Routine> routines,
    Map<String, Span> untranslated,
    List<Variable> variables,
    List<Point> points,
    List<Statement.Gap> gaps,
    List<Statement.Loop> loops,
    List<Opaque> opaques) {
  public Routine routine(String name) {
    return requireNonNull(routines.get(name));
  }

  public Variable variable(long id) {
    return variables.get((int) id);
  }

  public Opaque opaque(long id) {
    return opaques.get((int) id);
  }

  public List<Variable> globals() {
    return variables.stream().filter(Variable::isGlobal).toList();
  }

  /** The structs that link to their own kind, by their size; void where two have one size. */
  public Map<Integer, Type> linkedStructs() {
    return variables.stream()
        .flatMap(variable -> pointedTo(variable.type()))
        .filter(type -> pointedTo(type).anyMatch(type::equals))
        .distinct()
        .collect(Collectors.toMap(Type::size, type -> type, (one, other) -> Type.Other.VOID));
  }

  private static Stream<Type> pointedTo(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.fields().stream().flatMap(field -> pointedTo(field.type()));
    } else if (type instanceof Type.Array array) {
      return pointedTo(array.element());
    }
    return type instanceof Type.Pointer pointer ? Stream.of(pointer.target()) : Stream.empty();
  }

  /** The lines that hold code which no repair can change. */
  public SortedSet<Integer> opaqueLines() {
    return points.stream()
        .flatMap(point -> point.code().parts())
        .filter(part -> part.op() == Op.OPAQUE)
        .map(part -> source.line(opaque(part.number()).span().start()))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
