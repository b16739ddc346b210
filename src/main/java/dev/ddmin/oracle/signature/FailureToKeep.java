package dev.ddmin.oracle.signature;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The failure to keep. It starts as the likeliest reading of the original's output, and other runs
 * correct it. It is not safe for several threads.
 */
final class FailureToKeep {
  private static final int ALTERNATIVES = 12;
  // A banner shows in the first runs, and reading all that the others print would slow the search.
  private static final int CONTRASTS = 8;

  /** A reading of the original, and the signature that is asked of candidates for it. */
  private record Choice(Reading reading, Signature signature) {}

  private final InputNames names;
  private final boolean exact;
  private final boolean betweenRevisions;
  // The first is in force. Each of the others was shown by every run that has been accepted.
  private List<Choice> choices;
  // Whether the failure need not be the likeliest reading of a run.
  private boolean anywhere;
  private int contrasts;
  // The message word for word, but for what differed in a second run.
  private Optional<String> steadyMessage = Optional.empty();

  FailureToKeep(
      Stream<Reading> original, InputNames names, boolean exact, boolean betweenRevisions) {
    this.names = names;
    this.exact = exact;
    this.betweenRevisions = betweenRevisions;
    List<Reading> all = original.limit(ALTERNATIVES).toList();
    // Nothing that is printed beside a crash says more than the crash.
    choices =
        all.stream()
            .limit(all.get(0).frames().isEmpty() ? ALTERNATIVES : 1)
            .map(reading -> new Choice(reading, open(signatureOf(reading))))
            .distinct()
            .toList();
  }

  Signature signature() {
    return choices.get(0).signature;
  }

  String message() {
    return choices.get(0).reading.text();
  }

  /** Whether a message differs from the original's by more than chance. */
  boolean differsFrom(String other) {
    return !other.equals(message())
        && steadyMessage.filter(steady -> Template.matches(steady, other)).isEmpty();
  }

  /** Whether a run that does not fail could still show that the choice is a banner. */
  boolean mayBeBanner() {
    return contrasts < CONTRASTS && alternatives().findAny().isPresent();
  }

  /** The reading by which a run fails in this way. */
  Optional<Reading> find(List<Reading> run, InputNames candidate) {
    return run.stream()
        .limit(anywhere ? run.size() : 1)
        .filter(reading -> shows(choices.get(0), reading, candidate))
        .findFirst();
  }

  /** Whether more than a run's likeliest reading is of use. */
  boolean readsOn() {
    return anywhere || mayBeBanner();
  }

  /** A run has been accepted, and no later correction may contradict that. */
  void accept(List<Reading> run, InputNames candidate) {
    choices = choices.stream().filter(choice -> shows(choice, run, candidate)).toList();
  }

  /** Leaves out what differs in a second run of the original. */
  void learnVariation(List<Reading> again) {
    List<Choice> steady =
        choices.stream()
            .flatMap(
                choice ->
                    again.stream()
                        .flatMap(reading -> choice.signature.common(signatureOf(reading)).stream())
                        .max(Comparator.comparing(choice.signature::equals))
                        .map(both -> new Choice(choice.reading, both))
                        .stream())
            .toList();
    Reading first = choices.get(0).reading;
    boolean kept = !steady.isEmpty() && steady.get(0).reading.equals(first);
    // A line that tells of trouble and is gone was a flaky failure, and no chance remark.
    boolean remark = !first.crash() && !OutputLine.TROUBLE.matcher(first.message()).find();
    if (kept || (remark && !steady.isEmpty())) {
      choices = steady;
      steadyMessage = Template.common(message(), again.get(0).text());
      anywhere |= !signature().covers(signatureOf(again.get(0)));
    }
  }

  /** Passes over what a run without the failure prints too, if there is anything else to go by. */
  void learnBanner(List<Reading> other, InputNames candidate) {
    contrasts++;
    if (shows(choices.get(0), other, candidate)) {
      List<Choice> telling =
          alternatives().filter(choice -> !shows(choice, other, candidate)).toList();
      if (!telling.isEmpty()) {
        choices = telling;
        anywhere = true;
      }
    }
  }

  private Stream<Choice> alternatives() {
    return choices.stream()
        .skip(1)
        .filter(choice -> !choice.reading.message().isEmpty())
        .filter(choice -> !choice.reading.message().contains(choices.get(0).reading.message()))
        .filter(choice -> !names.isEcho(choice.signature.line()));
  }

  private boolean shows(Choice choice, List<Reading> run, InputNames candidate) {
    return run.stream().anyMatch(reading -> shows(choice, reading, candidate));
  }

  private boolean shows(Choice choice, Reading reading, InputNames candidate) {
    Signature seen = signatureOf(reading);
    return choice.signature.covers(seen)
        || (!exact
            && choice.reading.source() == Reading.Source.FREE
            && names.isRenamed(choice.signature, seen, candidate));
  }

  private Signature signatureOf(Reading reading) {
    Signature signature = reading.signature(exact ? Wording.EXACT : Wording.LOOSE);
    return betweenRevisions ? signature.withoutLineNumbers() : signature;
  }

  private Signature open(Signature seen) {
    return exact
        ? new Signature(
            seen.exit(),
            seen.line(),
            seen.details(),
            names.ownFrames(seen),
            seen.position(),
            seen.crash())
        : names.open(seen);
  }
}
