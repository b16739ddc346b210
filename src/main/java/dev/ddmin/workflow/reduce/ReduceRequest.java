package dev.ddmin.workflow.reduce;

import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.Input;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import dev.ddmin.syntax.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What to reduce, and how.
 *
 * @param input a {@link FileInput} or a {@link TreeInput}
 * @param allowEmpty whether it is no mistake if the empty input fails
 * @param diff where to write the difference that makes a reduced file fail
 * @param saveOthers where to keep the inputs of other crashes
 * @param transforms shell code that gets a file and prints a candidate
 * @param standalone whether the program is a compile command, to be freed from its build
 */
public record ReduceRequest(
    SearchRequest search,
    Input input,
    Strategy strategy,
    boolean allowEmpty,
    boolean inPlace,
    Optional<String> diff,
    Optional<Path> saveOthers,
    List<String> transforms,
    boolean standalone) {
  /** With no transforms, and not standalone. */
  public ReduceRequest(
      SearchRequest search,
      Input input,
      Strategy strategy,
      boolean allowEmpty,
      boolean inPlace,
      Optional<String> diff,
      Optional<Path> saveOthers) {
    this(search, input, strategy, allowEmpty, inPlace, diff, saveOthers, List.of(), false);
  }

  Settings settings() {
    return Settings.NONE
        .constants("by", strategy.by())
        .constants(
            "algorithm",
            strategy.algorithm() == Strategy.Algorithm.AUTO
                ? List.of()
                : List.of(strategy.algorithm()))
        .text("language", strategy.language().map(Language::toString).orElse(null))
        .list("transform", transforms)
        .flag("no-format", !strategy.format())
        .flag("keep-names", strategy.keepNames())
        .flag("keep-syntax", strategy.keepSyntax())
        .list("keep", strategy.keep().stream().map(Pattern::pattern).toList());
  }
}
