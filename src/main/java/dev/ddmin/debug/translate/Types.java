package dev.ddmin.debug.translate;

import dev.ddmin.debug.program.Type;
import dev.ddmin.debug.tool.Gdb;
import dev.ddmin.debug.tool.MiRecord;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks gdb what the compiler has made of the names of types, also those from headers. */
final class Types {
  private static final Pattern ARRAY = Pattern.compile("(.*?) ?\\[(\\d*)\\](.*)");
  private static final Pattern BUILT_IN =
      Pattern.compile("((un)?signed|char|short|int|long|float|double| )+|enum\\b.*");
  private static final String ANONYMOUS = "struct {...}";

  private final Gdb gdb;
  private final Map<String, Type> known = new HashMap<>();
  private final Map<String, Optional<Long>> enumerators = new HashMap<>();

  Types(Gdb gdb) {
    this.gdb = gdb;
  }

  Type named(String written) {
    String name =
        written.replaceAll("\\b(const|volatile|restrict)\\b", "").replaceAll("\\s+", " ").strip();
    Type type = known.get(name);
    if (type == null) {
      type = read(name);
      known.put(name, type);
    }
    return type;
  }

  Optional<Long> enumerator(String name) {
    return enumerators.computeIfAbsent(
        name,
        any ->
            gdb.console("info address " + name)
                .filter(answer -> answer.contains("constant"))
                .flatMap(answer -> gdb.evaluate(name)));
  }

  private Type read(String name) {
    Matcher array = ARRAY.matcher(name);
    if (name.contains("(")) {
      return name.matches("[^(]*\\(\\*+\\).*")
          ? new Type.Pointer(Type.Other.FUNCTION)
          : Type.Other.FUNCTION;
    } else if (array.matches()) {
      int length = array.group(2).isEmpty() ? 0 : Integer.parseInt(array.group(2));
      return new Type.Array(named(array.group(1) + array.group(3)), length);
    } else if (name.endsWith("*")) {
      return new Type.Pointer(named(name.substring(0, name.length() - 1)));
    } else if (name.equals("void")) {
      return Type.Other.VOID;
    } else if (name.equals("bool") || name.equals("_Bool")) {
      return Type.Int.BOOL;
    } else if (BUILT_IN.matcher(name).matches()) {
      return builtIn(name.startsWith("enum") ? "int" : name);
    }
    return name.startsWith("struct ") ? struct(objectAt(name + " *")) : typedef(name);
  }

  private Type builtIn(String name) {
    if (name.contains("float") || name.contains("double")) {
      return new Type.Floating(size(name));
    }
    boolean isSigned = gdb.evaluate("(" + name + ") -1 < 0").orElse(1L) == 1;
    return new Type.Int(size(name), isSigned, false);
  }

  private Type typedef(String name) {
    String meaning = gdb.console("whatis " + name).orElse(name).replace("type = ", "");
    return meaning.equals(name)
        ? new Type.Other(name, size(name))
        : described(objectAt(name + " *"), meaning);
  }

  /** The type of an object. A struct without a tag can only be asked for through that object. */
  private Type described(String object, String description) {
    if (description.equals(ANONYMOUS)) {
      return struct(object);
    }
    return description.equals(ANONYMOUS + " *")
        ? new Type.Pointer(struct(objectAt("typeof(" + object + ")")))
        : named(description);
  }

  private static String objectAt(String pointerType) {
    return "(*(" + pointerType + ") 0)";
  }

  private Type struct(String object) {
    Type started = known.get(object);
    if (started != null) {
      return started;
    }
    Optional<MiRecord> variable = gdb.attempt("-var-create - * " + Gdb.quote(object));
    if (variable.isEmpty()) {
      return new Type.Other(object, 0);
    }
    Type.Struct struct = new Type.Struct(size(object));
    known.put(object, struct);
    MiRecord members = gdb.command("-var-list-children " + variable.get().get("name"));
    gdb.command("-var-delete " + variable.get().get("name"));
    String definition = gdb.console("ptype " + object).orElse("");
    for (int i = 0; i < members.all("exp").size(); i++) {
      String field = members.all("exp").get(i);
      Optional<Long> offset =
          gdb.evaluate("(long) &%1$s.%2$s - (long) &%1$s".formatted(object, field));
      if (offset.isPresent() && !definition.contains(" " + field + " : ")) {
        Type type = described(object + "." + field, members.all("type").get(i));
        struct.add(new Type.Field(field, type, offset.get().intValue()));
      }
    }
    return struct;
  }

  private int size(String name) {
    return gdb.evaluate("sizeof(" + name + ")").orElse(0L).intValue();
  }
}
