package dev.ddmin.locate;

import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.syntax.Parser;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses inputs near a failing one, a round at a time. It learns which edits bring news: a failing
 * run that clears suspects, or a passing one that misses few. Edits that the program rejects bring
 * none, and so die out.
 */
public final class Neighbours {
  private static final long SEED = 1;
  private static final int DRAWS_FOR_EACH = 25;
  private static final int PARSED_FOR_EACH = 12;
  private static final int LONGEST_GROWTH = 20;
  private static final int LARGEST_PARSED = 1 << 16;
  private static final double FROM_THE_FIRST = 0.5;
  // What a run that the program accepts is worth at least, as a sign of what else it may accept.
  private static final double ACCEPTED = 0.1;

  /** An input to try, and the traits by which its worth is guessed. */
  private record Proposal(Bytes input, List<String> traits) {}

  /** What the inputs with some trait have brought. */
  private record Yield(double news, int runs) {
    static final Yield UNTRIED = new Yield(0.5, 1);

    Yield plus(Yield other) {
      return new Yield(news + other.news, runs + other.runs);
    }
  }

  private final Random random = new Random(SEED);
  private final Variations variations = new Variations(random);
  private final Parser parser;
  private final Predicate<Bytes> allowed;
  private final List<Variations.Base> bases = new ArrayList<>();
  private final Map<String, Yield> yields = new HashMap<>();
  private final Map<Bytes, List<String>> proposed = new HashMap<>();
  private final int flaws;

  /**
   * Starts from a reduced input.
   *
   * @param examples inputs whose parts are worth trying in it, such as the original
   * @param words what the suspects compare their input with
   * @param allowed whether an input may be run
   */
  public Neighbours(
      Bytes reduced,
      List<Bytes> examples,
      List<String> words,
      Parser parser,
      Predicate<Bytes> allowed) {
    this.allowed = allowed;
    this.parser = parser;
    bases.add(Variations.Base.of(parser.parse(reduced)));
    flaws = parser.countFlaws(reduced);
    proposed.put(reduced, List.of());
    variations.learnFrom(bases.get(0));
    for (Bytes example : examples) {
      Bytes head = example.slice(0, Math.min(example.length(), LARGEST_PARSED));
      variations.learnFrom(Variations.Base.of(parser.parse(head)));
    }
    words.forEach(variations::learnWord);
  }

  /** At most so many inputs that it has not given before. */
  public List<Bytes> next(int wanted) {
    List<Proposal> drawn =
        draw(wanted * DRAWS_FOR_EACH).stream()
            .sorted(Comparator.comparingDouble(proposal -> -promise(proposal)))
            .filter(proposal -> allowed.test(proposal.input))
            .limit((long) wanted * PARSED_FOR_EACH)
            .map(this::parsed)
            .collect(Collectors.toCollection(ArrayList::new));
    List<Bytes> chosen = new ArrayList<>();
    while (chosen.size() < wanted && !drawn.isEmpty()) {
      Proposal best = Collections.max(drawn, Comparator.comparingDouble(this::promise));
      drawn.remove(best);
      chosen.add(best.input);
      proposed.put(best.input, best.traits);
      // Until its news comes it counts as none, so that a round is varied.
      credit(best.traits, new Yield(0, 1));
    }
    return chosen;
  }

  /** Takes note of a run, with what {@link Spectrum#add} has said of it. */
  public void learn(Bytes input, Outcome outcome, double news) {
    proposed.putIfAbsent(input, List.of());
    credit(
        proposed.getOrDefault(input, List.of()),
        new Yield(Math.max(news, outcome == UNRESOLVED ? 0 : ACCEPTED), 0));
    if (news == 1 && input.length() <= bases.get(0).tree().text().length() + LONGEST_GROWTH) {
      bases.add(Variations.Base.of(parser.parse(input)));
    }
  }

  private Collection<Proposal> draw(int draws) {
    Map<Bytes, Proposal> drawn = new LinkedHashMap<>();
    // Each draw is a copy of the input, which a stopped reduction may have left large.
    int affordable =
        Math.max(draws / DRAWS_FOR_EACH, (64 << 20) / (1 + bases.get(0).tree().text().length()));
    for (int i = 0; i < Math.min(draws, affordable); i++) {
      int base = random.nextDouble() < FROM_THE_FIRST ? 0 : random.nextInt(bases.size());
      variations
          .next(bases.get(base))
          .filter(made -> !proposed.containsKey(made.input()))
          .ifPresent(
              made -> drawn.putIfAbsent(made.input(), new Proposal(made.input(), traitsOf(made))));
    }
    return drawn.values();
  }

  private static List<String> traitsOf(Variations.Variation made) {
    return List.of(
        "kind " + made.kind(),
        "at " + made.removed(),
        made.kind() + " at " + made.removed(),
        made.added().isEmpty() ? "without " + made.removed() : "with " + made.added());
  }

  /** Whether the grammar's verdict says anything of the program's is learned too. */
  private Proposal parsed(Proposal proposal) {
    int now = proposal.input.length() <= LARGEST_PARSED ? parser.countFlaws(proposal.input) : flaws;
    String syntax = now == 0 ? "whole" : now > flaws ? "broken" : "as flawed";
    return new Proposal(
        proposal.input, Stream.concat(proposal.traits.stream(), Stream.of(syntax)).toList());
  }

  private double promise(Proposal proposal) {
    double promise = 1;
    for (String trait : proposal.traits) {
      Yield yield = yields.getOrDefault(trait, Yield.UNTRIED);
      promise *= yield.news / yield.runs;
    }
    return promise;
  }

  private void credit(List<String> traits, Yield more) {
    traits.forEach(
        trait -> yields.put(trait, yields.getOrDefault(trait, Yield.UNTRIED).plus(more)));
  }
}
