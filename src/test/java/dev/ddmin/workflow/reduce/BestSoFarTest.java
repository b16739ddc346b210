package dev.ddmin.workflow.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class BestSoFarTest {
  private final List<String> gains = new ArrayList<>();
  private final BestSoFar<Bytes> best =
      new BestSoFar<>(
          Bytes.utf8("f(1000);"), Optional.empty(), (step, text) -> gains.add(text.toString()));

  @Test
  void aFailingCandidateReplacesTheBestUnlessItIsLarger() {
    for (String text :
        List.of(
            "f(1000);", "f(5);", "g(f(5));", "g(55);", "f(5);", "f(7);", "f(1);", "f( 1 );\n")) {
      answer(text, FAIL);
    }
    assertThat(gains).containsExactly("f(5);", "f(1);", "f( 1 );\n");
  }

  @Test
  void afterARetreatTheEarlierBestIsTheMeasure() {
    answer("f(100);", FAIL);
    answer("f", FAIL);
    best.retreat();
    answer("f(1);", FAIL);
    assertThat(gains).containsExactly("f(100);", "f", "f(100);", "f(1);");
  }

  @Test
  void theResultOfASearchStandsEvenIfItIsLarger() {
    answer("f", FAIL);
    best.conclude(Bytes.utf8("f(1);"));
    assertThat(best.get()).hasToString("f(1);");
  }

  @Test
  void aNearMissIsOfTheTextThatTheSearchWorksOn() {
    answer("g(f(1000));", FAIL);
    answer("g(f(100));", PASS);
    assertThat(best.nearMiss())
        .contains(new Difference<>(Bytes.utf8("g(f(100));"), Bytes.utf8("g(f(1000));")));
  }

  @Test
  void aDirectoryWithoutAnEmptyFileIsSmaller() {
    FileTree.Entry empty = new FileTree.Entry(FileTree.Kind.FILE, 0644, Bytes.EMPTY);
    FileTree both = new FileTree(new TreeMap<>(Map.of("a", empty, "b", empty)));
    BestSoFar<FileTree> trees = new BestSoFar<>(both, Optional.empty(), (step, tree) -> {});
    trees.offer("files", both.only("b"::equals));
    trees.offer("files", both);
    assertThat(trees.get().entries()).containsOnlyKeys("b");
  }

  private void answer(String text, Outcome outcome) {
    best.accept(
        new Event.Answered<>(Bytes.utf8(text), "step", new Verdict(outcome, Duration.ZERO), false));
  }
}
