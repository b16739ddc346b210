package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A scalar or a string within an object.
 *
 * @param path what follows the object's name to name it, such as {@code .next} or {@code [2]}
 */
public record Cell(long address, String path, Type type) {
  /** Only so many bytes of an object are followed. */
  public static final int MAX_BYTES = 4096;

  /** The cells of an object. */
  public static List<Cell> of(long address, Type type) {
    List<Cell> cells = new ArrayList<>();
    collect(new Cell(address, "", type), cells);
    return cells;
  }

  private static void collect(Cell whole, List<Cell> cells) {
    if (whole.type instanceof Type.Struct struct) {
      for (Type.Field field : struct.fields()) {
        collect(whole.part(field.offset(), "." + field.name(), field.type()), cells);
      }
    } else if (whole.type instanceof Type.Array array && !array.element().isCharacter()) {
      int size = Math.max(1, array.element().size());
      for (int i = 0; i < Math.min(array.length(), MAX_BYTES / size); i++) {
        collect(whole.part(i * size, "[" + i + "]", array.element()), cells);
      }
    } else if (!(whole.type instanceof Type.Other)
        && Address.offset(whole.address) + whole.type.size() <= MAX_BYTES) {
      cells.add(whole);
    }
  }

  private Cell part(int offset, String step, Type partType) {
    return new Cell(address + offset, path + step, partType);
  }
}
