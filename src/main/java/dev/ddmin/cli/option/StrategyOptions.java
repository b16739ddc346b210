package dev.ddmin.cli.option;

import dev.ddmin.input.Unit;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.syntax.Language;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;

/** The options that say how to reduce. */
public final class StrategyOptions {
  @Option(
      names = "--by",
      paramLabel = "UNIT",
      split = ",",
      description = "Only delete these units, in this order: line, token, char, byte.")
  private List<Unit> by = new ArrayList<>();

  @Option(
      names = "--algorithm",
      paramLabel = "auto|ddmin",
      description = "ddmin is Zeller and Hildebrandt's algorithm to the letter.")
  private Strategy.Algorithm algorithm = Strategy.Algorithm.AUTO;

  @Option(
      names = "--language",
      paramLabel = "NAME",
      converter = Languages.class,
      completionCandidates = Languages.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: from the name, then the content.")
  private @Nullable String language;

  @Option(names = "--no-format", description = "Remove white space too, and do not lay out.")
  private boolean noFormat;

  @Option(names = "--keep-names", description = "Leave identifiers alone.")
  private boolean keepNames;

  @Option(names = "--keep-syntax", description = "Test nothing that parses worse than the input.")
  private boolean keepSyntax;

  @Option(
      names = "--keep",
      paramLabel = "REGEX",
      description = "Text that matches stays as it is. Repeatable.")
  private List<Pattern> keep = new ArrayList<>();

  public Strategy strategy() {
    return new Strategy(
        algorithm,
        List.copyOf(by),
        Optional.ofNullable(language).map(Language::named),
        !noFormat,
        keepNames,
        keepSyntax,
        List.copyOf(keep));
  }

  /** The names that {@code --language} takes. */
  static final class Languages implements ITypeConverter<String>, Iterable<String> {
    @Override
    public String convert(String given) {
      return Converters.oneOf(given.replaceFirst("(?i)^c\\+\\+$", "cpp"), names());
    }

    @Override
    public Iterator<String> iterator() {
      return names().iterator();
    }

    private static List<String> names() {
      return Language.NAMES.stream().sorted().toList();
    }
  }
}
