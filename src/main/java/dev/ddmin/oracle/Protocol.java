package dev.ddmin.oracle;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The steps of one run of the oracle, in their order.
 *
 * @param valid rejects candidates that are not worth testing
 * @param setup builds, in the directory where the test then runs
 * @param cwd where the commands run, if not beside the candidate
 */
public record Protocol(
    Optional<Invocation> valid,
    Optional<Invocation> setup,
    Invocation test,
    Criterion criterion,
    Optional<Path> cwd,
    Instrument instrument) {
  /** For runs that nothing measures. */
  public Protocol(
      Optional<Invocation> valid,
      Optional<Invocation> setup,
      Invocation test,
      Criterion criterion,
      Optional<Path> cwd) {
    this(valid, setup, test, criterion, cwd, Instrument.NONE);
  }

  /** The same steps, run beside the candidate. */
  public Protocol withoutCwd() {
    return new Protocol(valid, setup, test, criterion, Optional.empty(), instrument);
  }

  public Protocol with(Criterion other) {
    return new Protocol(valid, setup, test, other, cwd, instrument);
  }

  public Protocol with(Instrument other) {
    return new Protocol(valid, setup, test, criterion, cwd, other);
  }

  /** The test's run, if this is the run of a reference that came after it. */
  public Optional<Trial> testBefore(Trial last) {
    return last.before().filter(before -> before.invocation().equals(test));
  }

  public List<Invocation> invocations() {
    return Stream.of(valid, setup, Optional.of(test)).flatMap(Optional::stream).toList();
  }
}
