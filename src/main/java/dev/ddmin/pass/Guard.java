package dev.ddmin.pass;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.syntax.Lexer;
import dev.ddmin.syntax.Parser;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the user wants kept. It judges whole candidates, so that no pass can get around it. */
final class Guard {
  private Guard() {}

  static Predicate<Bytes> of(Strategy strategy, Bytes input, Parser parser) {
    Predicate<Bytes> guard = candidate -> true;
    Charset charset = Charset.forName(Encoding.of(input).name().replace('_', '-'));
    for (Pattern pattern : strategy.keep()) {
      List<String> kept = matches(pattern, input, charset);
      guard = guard.and(candidate -> holds(matches(pattern, candidate, charset), kept));
    }
    if (strategy.keepNames()) {
      Set<String> known = words(input, parser);
      parser.language().keywords().forEach(known::add);
      guard = guard.and(candidate -> known.containsAll(words(candidate, parser)));
    }
    if (strategy.keepSyntax()) {
      int errors = parser.countFlaws(input);
      guard = guard.and(candidate -> parser.countFlaws(candidate) <= errors);
    }
    return guard;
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

  private static Set<String> words(Bytes bytes, Parser parser) {
    Set<String> words = new HashSet<>();
    new Lexer(bytes, parser.language())
        .forEachRemaining(
            token -> {
              if (token.kind() == Lexer.Kind.WORD && !Character.isDigit(bytes.at(token.start()))) {
                words.add(bytes.latin1(token.start(), token.end()));
              }
            });
    return words;
  }
}
