package dev.ddmin.debug.symbolic;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A Boolean formula as a graph of shared and-gates. A literal is twice the index of a gate or an
 * input, plus one if it is negated. What is known to hold simplifies all that is built after it.
 */
public final class Circuit {
  public static final int FALSE = 0;
  public static final int TRUE = 1;
  private static final int[] INPUT = {};

  // The operands of each gate, and the literal that it is known to equal: at first its own.
  private final List<int[]> gates = new ArrayList<>(List.of(INPUT));
  private int[] known = new int[1024];
  private final Map<IntBuffer, Integer> shared = new HashMap<>();
  private final List<Integer> required = new ArrayList<>();

  /** What is required cannot hold, whatever the inputs. */
  public static final class Contradiction extends RuntimeException {
    private static final long serialVersionUID = 1;

    Contradiction() {
      super(null, null, false, false);
    }
  }

  public static int not(int literal) {
    return literal ^ 1;
  }

  public int input() {
    return add(INPUT);
  }

  public int size() {
    return gates.size();
  }

  /** The operands of a literal's gate; none for an input or a constant. */
  public int[] operands(int literal) {
    return gates.get(literal >> 1);
  }

  public List<Integer> required() {
    return required;
  }

  /** The literal, or a constant if that is known to be its value. */
  public int simplify(int literal) {
    return known[literal >> 1] ^ (literal & 1);
  }

  public int and(int left, int right) {
    int a = simplify(left);
    int b = simplify(right);
    if (a == FALSE || b == FALSE || a == not(b)) {
      return FALSE;
    }
    if (a == TRUE || a == b) {
      return b;
    }
    return b == TRUE ? a : gate(new int[] {Math.min(a, b), Math.max(a, b)});
  }

  public int or(int left, int right) {
    return not(and(not(left), not(right)));
  }

  public int or(List<Integer> literals) {
    if (literals.size() == 1) {
      return simplify(literals.get(0));
    }
    int[] negated = new int[literals.size()];
    for (int i = 0; i < negated.length; i++) {
      negated[i] = not(simplify(literals.get(i)));
    }
    Arrays.sort(negated);
    int count = 0;
    for (int literal : negated) {
      int last = count == 0 ? TRUE : negated[count - 1];
      if (literal == not(last)) {
        return TRUE;
      } else if (literal != last) {
        negated[count++] = literal;
      }
    }
    return not(count == 0 ? TRUE : count == 1 ? negated[0] : gate(Arrays.copyOf(negated, count)));
  }

  public void require(int literal) {
    if (simplify(literal) != TRUE) {
      required.add(literal);
      learn(literal);
    }
  }

  /** Which literals hold if these inputs are true, and all others false. */
  public IntPredicate evaluate(IntStream trueInputs) {
    boolean[] holds = new boolean[2 * gates.size()];
    trueInputs.forEach(input -> holds[input] = true);
    for (int gate = 0; gate < gates.size(); gate++) {
      int[] operands = gates.get(gate);
      boolean value = operands.length > 0 || holds[2 * gate];
      for (int i = 0; value && i < operands.length; i++) {
        value = holds[operands[i]];
      }
      holds[2 * gate] = value;
      holds[2 * gate + 1] = !value;
    }
    return literal -> holds[literal];
  }

  private void learn(int literal) {
    if (simplify(literal) == FALSE) {
      throw new Contradiction();
    } else if (simplify(literal) != TRUE) {
      known[literal >> 1] = TRUE ^ (literal & 1);
      if ((literal & 1) == 0) {
        Arrays.stream(operands(literal)).forEach(this::learn);
      }
    }
  }

  private int gate(int[] operands) {
    return simplify(shared.computeIfAbsent(IntBuffer.wrap(operands), any -> add(operands)));
  }

  private int add(int[] operands) {
    int index = gates.size();
    gates.add(operands);
    if (index == known.length) {
      known = Arrays.copyOf(known, 2 * index);
    }
    known[index] = 2 * index;
    return 2 * index;
  }
}
