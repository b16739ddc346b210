package dev.ddmin.debug.repair;

import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.symbolic.Circuit;
import dev.ddmin.debug.tool.Z3;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A circuit in z3. Most rounds of a loop say the same, so z3 gets a requirement, and the gates
 * below it, only when a model has broken it.
 */
final class Formula {
  private static final int REQUIREMENTS_A_ROUND = 6;

  private final Circuit circuit;
  private final Z3 z3;
  private final BitSet declared = new BitSet();

  Formula(Circuit circuit, Z3 z3) {
    this.circuit = circuit;
    this.z3 = z3;
  }

  /** Whether the circuit's requirements hold for these true inputs. If not, z3 is told why. */
  boolean accepts(IntStream inputs) {
    IntPredicate holds = circuit.evaluate(inputs);
    List<Integer> broken =
        circuit.required().stream()
            .filter(literal -> !holds.test(literal))
            .limit(REQUIREMENTS_A_ROUND)
            .toList();
    broken.forEach(literal -> z3.add("(assert " + term(literal) + ")"));
    return broken.isEmpty();
  }

  /** Those of the inputs that are true in z3's last model. */
  int[] trueAmong(IntStream inputs) {
    int[] all = inputs.toArray();
    Set<String> model = z3.trueAmong(Arrays.stream(all).mapToObj(this::term).toList());
    return Arrays.stream(all).filter(input -> model.contains(term(input))).toArray();
  }

  String terms(IntStream literals) {
    return literals.mapToObj(this::term).collect(joining(" "));
  }

  String term(int literal) {
    if (literal <= Circuit.TRUE) {
      return literal == Circuit.TRUE ? "true" : "false";
    }
    int gate = literal >> 1;
    if (!declared.get(gate)) {
      declared.set(gate);
      int[] operands = circuit.operands(literal);
      String definition =
          operands.length == 0
              ? ""
              : "(assert (= g" + gate + " (and " + terms(Arrays.stream(operands)) + ")))";
      z3.add("(declare-const g" + gate + " Bool)" + definition);
    }
    return (literal & 1) == 0 ? "g" + gate : "(not g" + gate + ")";
  }
}
