package dev.ddmin.debug.state;

import dev.ddmin.debug.program.Variable;

/**
 * Addresses that are the same in every run: an object and an offset in it. An object is a node, by
 * its number, or a variable, by its id and the depth of its frame.
 */
public final class Address {
  /** The value of what was never set, or was freed. The real program has these bytes there. */
  public static final long UNDEFINED = 0xFEFEFEFEFEFEFEFEL;

  private static final long TAG = 1L << 62;
  private static final int OFFSET_BITS = 24;
  private static final int ID_BITS = 20;

  /** Offsets from here on are no part of an object. */
  public static final int MAX_SIZE = (1 << OFFSET_BITS) - 8;

  /** The cell that holds how many nodes there have been. */
  public static final long ALLOCATIONS = ofNode(0);

  private Address() {}

  public static long ofNode(long number) {
    return TAG | (number << OFFSET_BITS);
  }

  public static long nodeNumber(long address) {
    return (address - TAG) >> OFFSET_BITS;
  }

  public static long of(Variable variable, int depth) {
    return ofNode(((variable.isGlobal() ? 1L : depth + 1L) << ID_BITS) | variable.id());
  }

  /** The cell in which the call at a depth leaves its result. */
  public static long ofResult(int depth) {
    return ofNode(((depth + 2L) << ID_BITS) - 1);
  }

  public static boolean isInObject(long value) {
    return (value >>> 60) == (TAG >>> 60);
  }

  /** Whether it is the start of a node. */
  public static boolean isNode(long address) {
    return offset(address) == 0 && (nodeNumber(address) >> ID_BITS) == 0;
  }

  public static boolean isInFrame(long address, int depth) {
    return (nodeNumber(address) >> ID_BITS) == depth + 1L;
  }

  /** The id of the variable at an address that is in no node. */
  public static long variableId(long address) {
    return nodeNumber(address) & ((1 << ID_BITS) - 1);
  }

  public static long base(long address) {
    return (address >> OFFSET_BITS) << OFFSET_BITS;
  }

  public static int offset(long address) {
    return (int) (address - base(address));
  }

  /** The cell that holds the size of the object at an address: 0 once it is freed. */
  public static long sizeCell(long address) {
    return base(address) + MAX_SIZE;
  }

  /** The cell that holds what the object's other cells hold until they are set. */
  public static long fillingCell(long address) {
    return sizeCell(address) + 1;
  }
}
