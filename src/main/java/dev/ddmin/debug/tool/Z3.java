package dev.ddmin.debug.tool;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** z3, for propositional formulas with cardinality constraints. */
public final class Z3 implements AutoCloseable {
  static final List<String> COMMAND = List.of("z3", "-in", "-memory:2048");
  private static final int CHUNK = 1 << 15;
  private static final Pattern TRUE = Pattern.compile("\\((\\w+) true\\)");

  private final Connection connection;
  private final Deadline deadline;
  private final StringBuilder pending = new StringBuilder();

  Z3(Connection connection, Deadline deadline) {
    this.connection = connection;
    this.deadline = deadline;
    add("(set-option :produce-unsat-cores true)(set-logic QF_FD)");
  }

  /** Adds commands that have no answer. */
  public void add(String commands) {
    pending.append(commands).append('\n');
    if (pending.length() > CHUNK) {
      flush();
    }
  }

  public boolean isSatisfiable(List<String> assumptions) {
    String answer = ask("(check-sat-assuming (" + String.join(" ", assumptions) + "))");
    if (!answer.equals("sat") && !answer.equals("unsat")) {
      throw new DebugException("z3 gave up: " + answer);
    }
    return answer.equals("sat");
  }

  /** The assumptions that the last proof of unsatisfiability needed. */
  public List<String> core() {
    return List.of(ask("(get-unsat-core)").replaceAll("[()]", "").split("\\s+"));
  }

  /** Those of the names that hold in the last model. */
  public Set<String> trueAmong(List<String> names) {
    String values = names.isEmpty() ? "" : ask("(get-value (" + String.join(" ", names) + "))");
    return TRUE.matcher(values).results().map(value -> value.group(1)).collect(Collectors.toSet());
  }

  private String ask(String question) {
    add(question);
    flush();
    StringBuilder answer = new StringBuilder();
    int open = 0;
    do {
      String line = connection.receive(deadline);
      open += line.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum();
      answer.append(line);
    } while (open > 0);
    return answer.toString();
  }

  private void flush() {
    deadline.check();
    connection.send(pending);
    pending.setLength(0);
  }

  @Override
  public void close() {
    connection.close();
  }
}
