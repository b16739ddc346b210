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
    return name.startsWith("struct ") ? struct(name) : typedef(name);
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
    if (meaning.equals(ANONYMOUS)) {
      return struct(name);
    }
    if (meaning.equals(ANONYMOUS + " *")) {
      return new Type.Pointer(struct("typeof(*(" + name + ") 0)"));
    }
    return meaning.equals(name) ? new Type.Other(name, size(name)) : named(meaning);
  }

  private Type struct(String name) {
    Type started = known.get(name);
    if (started != null) {
      return started;
    }
    String object = "(*(" + name + " *) 0)";
    Optional<MiRecord> variable = gdb.attempt("-var-create - * " + Gdb.quote(object));
    if (variable.isEmpty()) {
      return new Type.Other(name, 0);
    }
    Type.Struct struct = new Type.Struct(size(name));
    known.put(name, struct);
    MiRecord members = gdb.command("-var-list-children " + variable.get().get("name"));
    gdb.command("-var-delete " + variable.get().get("name"));
    String definition = gdb.console("ptype " + name).orElse("");
    for (int i = 0; i < members.all("exp").size(); i++) {
      String field = members.all("exp").get(i);
      Optional<Long> offset = gdb.evaluate("&" + object + "." + field);
      if (offset.isPresent() && !definition.contains(" " + field + " : ")) {
        struct.add(
            new Type.Field(field, named(members.all("type").get(i)), offset.get().intValue()));
      }
    }
    return struct;
  }

  private int size(String name) {
    return gdb.evaluate("sizeof(" + name + ")").orElse(0L).intValue();
  }
}
