package dev.ddmin.isolate;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Oracle;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Encoding;
import dev.ddmin.input.TextDiff;
import dev.ddmin.input.Unit;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class IsolationTest {
  @Property
  void allChangesTogetherGiveTheOtherSide(
      @ForAll @Chars({'a', ' ', '\n', '\r', '\351'}) @StringLength(max = 20) String before,
      @ForAll @Chars({'a', ' ', '\n', '\r', '\351'}) @StringLength(max = 20) String after,
      @ForAll Unit unit) {
    TextDiff changes =
        TextDiff.between(Bytes.utf8(before), Bytes.utf8(after), Encoding.UTF_8, unit);
    assertThat(changes.apply(changes.hunks())).hasToString(after);
  }

  @Property(maxDiscardRatio = 20)
  void withTwoOutcomesTheSidesEndOneCharacterApart(
      @ForAll @Chars({'a', 'b', ' ', '\n'}) @StringLength(max = 60) String passing,
      @ForAll @Chars({'a', 'b', ' ', '\n'}) @StringLength(max = 60) String failing,
      @ForAll long seed) {
    Oracle<Bytes> oracle =
        text -> new Random(seed ^ text.hashCode()).nextInt(100) < 50 ? FAIL : PASS;
    Difference<Bytes> ends = new Difference<>(Bytes.utf8(passing), Bytes.utf8(failing));
    Assume.that(oracle.test(ends.passing()) == PASS && oracle.test(ends.failing()) == FAIL);

    Difference<Bytes> pair = Isolation.search(ends, List.of()).run(oracle);

    assertThat(oracle.test(pair.passing())).isEqualTo(PASS);
    assertThat(oracle.test(pair.failing())).isEqualTo(FAIL);
    assertThat(TextDiff.between(pair.passing(), pair.failing(), Encoding.UTF_8, Unit.CHAR).hunks())
        .singleElement()
        .satisfies(hunk -> assertThat(hunk.split()).hasSize(1));
  }
}
