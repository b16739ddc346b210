package dev.ddmin.oracle.signature;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Unit;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.process.Execution;
import dev.ddmin.process.Exit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Learns the first failure that it sees, and from then on accepts only that one. */
public final class SameFailure implements Criterion {
  private static final int MAX_OTHERS = 100;

  /** A crash that is not the one sought, and the smallest input that showed it. */
  public record Other(Signature signature, Candidate input) {}

  private final String inputName;
  private final List<Other> others = new ArrayList<>();
  private @Nullable Signature sought;
  private boolean mustCompile;

  public SameFailure(String inputName) {
    this.inputName = inputName;
  }

  @Override
  public Outcome judge(Candidate candidate, Execution execution, Rerun rerun) {
    Exit exit = execution.exit();
    if (exit.equals(Exit.SUCCESS)) {
      return Outcome.PASS;
    }
    if (exit.hitLimit()) {
      return Outcome.UNRESOLVED;
    }
    String err = execution.err().text();
    Signature seen = Signatures.read(exit, execution.out().text(), err);
    return judge(candidate, seen, Signatures.showsCompilerError(err));
  }

  private synchronized Outcome judge(Candidate candidate, Signature seen, boolean hasErrors) {
    if (sought == null) {
      // The shell's statuses for a program that it could not start.
      if (List.of(Exit.status(126), Exit.status(127)).contains(seen.exit())) {
        return Outcome.UNRESOLVED;
      }
      sought = generalise(seen, candidate);
      // A crash on valid code is worth more than the same crash after an error.
      mustCompile = seen.crash() && !hasErrors;
    }
    if (sought.covers(seen)) {
      return mustCompile && hasErrors ? Outcome.UNRESOLVED : Outcome.FAIL;
    }
    // Deleting a definition is the search's own doing, and no find.
    if (seen.crash() && !seen.missesName(name -> holdsWord(candidate, name))) {
      remember(seen, candidate);
    }
    return Outcome.UNRESOLVED;
  }

  public synchronized Optional<Signature> sought() {
    return Optional.ofNullable(sought);
  }

  /** In the order they were met. */
  public synchronized List<Other> others() {
    return List.copyOf(others);
  }

  private void remember(Signature seen, Candidate candidate) {
    for (int i = 0; i < others.size(); i++) {
      Other known = others.get(i);
      if (known.signature.covers(seen)) {
        if (candidate.size() < known.input.size()) {
          others.set(i, new Other(known.signature, candidate));
        }
        return;
      }
    }
    long held = others.stream().mapToLong(other -> other.input.size()).sum();
    if (others.size() < MAX_OTHERS && held < Runtime.getRuntime().maxMemory() / 8) {
      others.add(new Other(generalise(seen, candidate), candidate));
    }
  }

  private Signature generalise(Signature seen, Candidate input) {
    return seen.without(name -> name.equals(inputName) || holdsWord(input, name));
  }

  private static boolean holdsWord(Candidate input, String name) {
    return input.parts().anyMatch(part -> holdsWord(part, Bytes.utf8(name)));
  }

  private static boolean holdsWord(Bytes part, Bytes name) {
    String text = part.latin1();
    String word = name.latin1();
    for (int at = text.indexOf(word); at >= 0 && !word.isEmpty(); at = text.indexOf(word, at + 1)) {
      int end = at + word.length();
      if ((at == 0 || !Unit.isWord(text.charAt(at - 1)))
          && (end == text.length() || !Unit.isWord(text.charAt(end)))) {
        return true;
      }
    }
    return false;
  }
}
