package dev.ddmin.debug.program;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A C type, with typedefs resolved and qualifiers dropped. */
public sealed interface Type {
  /** In bytes; 0 if it is not known. */
  int size();

  /** Whether its value is one number that the specification speaks of. */
  default boolean isTracked() {
    return this instanceof Int || this instanceof Pointer;
  }

  default boolean isScalar() {
    return isTracked() || this instanceof Floating;
  }

  default boolean isCharacter() {
    return this instanceof Int integer && integer.size == 1 && !integer.isBool;
  }

  /** An integer, a character, a boolean or an enumeration. */
  record Int(int size, boolean isSigned, boolean isBool) implements Type {
    public static final Int BOOL = new Int(1, false, true);
    public static final Int INT = new Int(4, true, false);
    public static final Int LONG = new Int(8, true, false);
    public static final Int SIZE = new Int(8, false, false);

    /** The number as C converts it to this type. */
    public long wrap(long number) {
      int unused = Long.SIZE - Byte.SIZE * size;
      if (isBool) {
        return number == 0 ? 0 : 1;
      }
      return isSigned ? (number << unused) >> unused : (number << unused) >>> unused;
    }
  }

  /** A pointer. */
  record Pointer(Type target) implements Type {
    public static final Pointer ANY = new Pointer(Other.VOID);

    @Override
    public int size() {
      return Long.BYTES;
    }
  }

  /** An array, whose length is 0 if it is not known. */
  record Array(Type element, int length) implements Type {
    @Override
    public int size() {
      return element.size() * length;
    }
  }

  /** A float or a double. It is shown, but never computed or required. */
  record Floating(int size) implements Type {}

  /** What is not looked into, such as a union. */
  record Other(String name, int size) implements Type {
    public static final Type VOID = new Other("void", 1);
    public static final Type FUNCTION = new Other("function", 1);
  }

  /** A member of a struct. */
  record Field(String name, Type type, int offset) {}

  /** A struct. It equals only itself, and gets its fields late, for they may point to it. */
  final class Struct implements Type {
    private final int size;
    private final List<Field> fields = new ArrayList<>();

    public Struct(int size) {
      this.size = size;
    }

    public void add(Field field) {
      fields.add(field);
    }

    public List<Field> fields() {
      return Collections.unmodifiableList(fields);
    }

    public Optional<Field> field(String name) {
      return fields.stream().filter(field -> field.name.equals(name)).findFirst();
    }

    @Override
    public int size() {
      return size;
    }
  }
}
