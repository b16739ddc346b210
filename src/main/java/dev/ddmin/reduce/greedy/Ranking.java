package dev.ddmin.reduce.greedy;

import dev.ddmin.input.Edit;
import dev.ddmin.reduce.edit.Schedule;
import dev.ddmin.reduce.move.Key;
import dev.ddmin.reduce.move.Key.Span;
import dev.ddmin.reduce.move.Move;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Pass.Habit;
import dev.ddmin.reduce.move.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the move that is expected to save the most ink for its run. */
final class Ranking {
  // A move is worth a run if it is expected to gain a little, unless it is a long shot. A long shot
  // must promise a share of the text, and waits until the end.
  private static final double LONG_SHOT_SHARE = 0.003;
  private static final double LEAST_CHANCE = 0.03;
  private static final double LEAST_GAIN = 0.1;

  /**
   * A move worth trying.
   *
   * @param settled its parts that are not tried, because they lost the failure before
   */
  record Choice(Pass pass, Move move, BitSet settled, Odds.Kind kind, double chance, double gain) {}

  /** Why a move waits until all others are done. None is banned: crashes survive broken text. */
  private enum Doubt {
    DROPS_NEEDED_STATEMENT(0.08),
    LEAVES_DANGLING_NAME(0.15),
    BREAKS_SYNTAX(0.05);

    final double prior;

    Doubt(double prior) {
      this.prior = prior;
    }
  }

  private final State state;
  private final Source source;
  private final List<Span> needed;
  private final List<Key> notes = new ArrayList<>();

  Ranking(State state) {
    this.state = state;
    this.source = state.source();
    this.needed = state.memory().neededStatements().stream().filter(s -> !isFormality(s)).toList();
  }

  /** What was learned on the way, and would take long to learn again after each edit. */
  List<Key> notes() {
    return notes;
  }

  Optional<Choice> best(Schedule.Stage stage) {
    List<Choice> hopes = new ArrayList<>();
    double least = Math.max(LEAST_GAIN, stage.leastShare() * source.ink());
    for (Pass pass : stage.passes()) {
      for (Move move : source.moves(pass)) {
        BitSet settled = settled(move);
        Odds.Kind kind = new Odds.Kind(pass.name(), pass.prior(), move.kind());
        double chance = state.odds().chance(kind);
        double gain = chance * move.gain(settled);
        if (gain >= least && isWorthIt(chance, gain, stage.doubtful())) {
          hopes.add(new Choice(pass, move, settled, kind, chance, gain));
        }
      }
    }
    // A closer look takes time and can only lower a hope, so it goes to the highest hopes alone.
    hopes.sort(Comparator.comparingDouble(Choice::gain).reversed());
    Optional<Choice> best = Optional.empty();
    for (Choice hope : hopes) {
      if (hope.gain <= least) {
        break;
      }
      Optional<Choice> choice = examine(hope, stage.doubtful());
      if (choice.isPresent() && choice.get().gain > least) {
        best = choice;
        least = choice.get().gain;
      }
    }
    return best;
  }

  private Optional<Choice> examine(Choice hope, boolean doubtful) {
    Move move = hope.move;
    BitSet held = move.close(hope.settled);
    long gain = move.gain(held);
    if (gain <= 0) {
      return Optional.empty();
    }
    Optional<Doubt> doubt = doubt(hope, held);
    if (doubt.isPresent() && !doubtful) {
      return Optional.empty();
    }
    Odds.Kind kind =
        doubt.map(d -> new Odds.Kind(d.name(), d.prior, hope.pass.name())).orElse(hope.kind);
    double chance = Math.min(hope.chance, state.odds().chance(kind));
    return Optional.of(new Choice(hope.pass, move, hope.settled, kind, chance, chance * gain))
        .filter(choice -> isWorthIt(chance, choice.gain, doubtful));
  }

  private boolean isWorthIt(double chance, double gain, boolean doubtful) {
    return chance >= LEAST_CHANCE || (doubtful && gain >= LONG_SHOT_SHARE * (source.ink() + 100));
  }

  private Optional<Doubt> doubt(Choice hope, BitSet held) {
    Move move = hope.move;
    Edit edit = move.edit(held);
    if (move.parts().size() == 1 && breaksSyntax(move.parts().get(0).key(), edit)) {
      return Optional.of(Doubt.BREAKS_SYNTAX);
    }
    if (move.parts().size() == 1
        && hope.pass.habit() != Habit.LEAVES_DANGLING_NAMES
        && source.dependencies().dangling(edit).findAny().isPresent()) {
      return Optional.of(Doubt.LEAVES_DANGLING_NAME);
    }
    return hope.pass.habit() != Habit.MOVES_TEXT && dropsNeeded(edit)
        ? Optional.of(Doubt.DROPS_NEEDED_STATEMENT)
        : Optional.empty();
  }

  private boolean breaksSyntax(Key key, Edit edit) {
    Key note = new Key("breaks: " + key.action(), key.place(), key.other());
    return state.memory().has(note) || (source.breaksSyntax(edit) && notes.add(note));
  }

  /**
   * A compiler may insist on a return, a last case or a filler, which says nothing about the bug.
   */
  private boolean isFormality(Span statement) {
    String start =
        source.text().latin1(statement.start(), Math.min(statement.end(), statement.start() + 8));
    return start.length() == 1 || Stream.of("return", "default", "_ ").anyMatch(start::startsWith);
  }

  private boolean dropsNeeded(Edit edit) {
    return edit.replacements().stream()
        .anyMatch(
            r -> needed.stream().anyMatch(s -> r.start() <= s.start() && s.end() - 1 <= r.end()));
  }

  private BitSet settled(Move move) {
    BitSet settled = new BitSet();
    for (int i = 0; i < move.parts().size(); i++) {
      Key key = move.parts().get(i).key();
      boolean kept =
          move.parts().size() > 1 && source.isKept(key.place().start(), key.place().end());
      settled.set(i, kept || state.memory().has(key));
    }
    return settled;
  }
}
