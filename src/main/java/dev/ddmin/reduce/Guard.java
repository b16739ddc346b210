package dev.ddmin.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Parser;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the user wants kept. It judges whole candidates, so that no pass can get around it. */
public final class Guard {
  private final Parser parser;
  private final Charset charset;
  private final Map<Pattern, List<String>> kept = new LinkedHashMap<>();
  private final Optional<Set<String>> knownWords;
  private final OptionalInt mostFlaws;

  public Guard(Strategy strategy, Bytes input, Parser parser) {
    this.parser = parser;
    this.charset = Charset.forName(Encoding.of(input).name().replace('_', '-'));
    strategy.keep().forEach(pattern -> kept.put(pattern, matches(pattern, input, charset)));
    this.knownWords =
        strategy.keepNames()
            ? Optional.of(Lexer.words(input, parser.language()))
            : Optional.empty();
    knownWords.ifPresent(words -> words.addAll(parser.language().keywords()));
    this.mostFlaws =
        strategy.keepSyntax() ? OptionalInt.of(parser.countFlaws(input)) : OptionalInt.empty();
  }

  public boolean allows(Bytes candidate) {
    return kept.entrySet().stream()
            .allMatch(e -> holds(matches(e.getKey(), candidate, charset), e.getValue()))
        && knownWords
            .map(known -> known.containsAll(Lexer.words(candidate, parser.language())))
            .orElse(true)
        && mostFlaws.stream().allMatch(most -> parser.countFlaws(candidate) <= most);
  }

  /** The patterns that match nothing in the input. */
  List<Pattern> idle() {
    return kept.keySet().stream().filter(p -> kept.getOrDefault(p, List.of()).isEmpty()).toList();
  }

  /** Offsets that are surely kept. Passes stay off them, which is quicker than being refused. */
  BitSet offLimits(Bytes text) {
    BitSet offsets = new BitSet();
    kept.forEach(
        (pattern, texts) -> {
          Set<String> known = Set.copyOf(texts);
          pattern
              .matcher(text.latin1())
              .results()
              .filter(match -> known.contains(Bytes.ofLatin1(match.group()).toString()))
              .forEach(match -> offsets.set(match.start(), match.end()));
        });
    return offsets;
  }

  private static List<String> matches(Pattern pattern, Bytes bytes, Charset charset) {
    return pattern
        .matcher(charset.decode(bytes.buffer()))
        .results()
        .map(MatchResult::group)
        .filter(match -> !match.isEmpty())
        .toList();
  }

  /** Whether all the kept texts are among those found, in their order. */
  private static boolean holds(List<String> found, List<String> kept) {
    Iterator<String> rest = found.iterator();
    for (String text : kept) {
      do {
        if (!rest.hasNext()) {
          return false;
        }
      } while (!rest.next().equals(text));
    }
    return true;
  }
}
