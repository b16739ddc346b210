package dev.ddmin.reduce.llvm;

import java.util.Optional;
import java.util.Set;

/** The unused names of one scope, the shortest first. */
final class UnusedNames {
  private final Set<String> taken;
  private final String sigil;
  private final boolean numbers;
  private int issued;

  UnusedNames(Set<String> taken, String sigil, boolean numbers) {
    this.taken = taken;
    this.sigil = sigil;
    this.numbers = numbers;
  }

  String next() {
    String name = peek();
    issued++;
    return name;
  }

  /** The next name, if it is shorter than the old one. */
  Optional<String> shorter(String old) {
    return peek().length() < old.length() ? Optional.of(next()) : Optional.empty();
  }

  private String peek() {
    while (taken.contains(spell())) {
      issued++;
    }
    return spell();
  }

  private String spell() {
    String rest = issued < 26 ? "" : Integer.toString(issued / 26, 36);
    return numbers ? sigil + issued : sigil + (char) ('a' + issued % 26) + rest;
  }
}
