package dev.ddmin.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.syntax.Language;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How to reduce.
 *
 * @param by the only units to delete, in order; empty for the algorithm's default
 * @param language empty to choose by the input's name and content
 * @param format whether source code is laid out for reading
 * @param keep text that these match stays as it is
 */
public record Strategy(
    Algorithm algorithm,
    List<Unit> by,
    Optional<Language> language,
    boolean format,
    boolean keepNames,
    boolean keepSyntax,
    List<Pattern> keep) {
  /** The search that picks the candidates. */
  public enum Algorithm {
    AUTO,
    DDMIN
  }

  /** With nothing kept, and the language left to choose. */
  public Strategy(Algorithm algorithm, List<Unit> by) {
    this(algorithm, by, Optional.empty(), true, false, false, List.of());
  }

  /** The units in which a result is 1-minimal. */
  public List<Unit> units() {
    return Unit.orDefault(by);
  }

  /** Whether units are deleted, and nothing else is done. */
  boolean deletesOnly() {
    return algorithm == Algorithm.DDMIN || !by.isEmpty();
  }

  /** Whether a compressed file or an archive is reduced by its contents. */
  public boolean opensContainers() {
    return !deletesOnly() && !language.equals(Optional.of(Language.NONE));
  }

  Language languageOf(String fileName, Bytes content) {
    return language.orElseGet(() -> Language.detect(fileName, content));
  }

  /** Whether something may be held back, so that minimality holds only for the rest. */
  public boolean keepsSomething() {
    return keepNames || keepSyntax || !keep.isEmpty();
  }
}
