package dev.ddmin.oracle.signature;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;
import static dev.ddmin.oracle.signature.Runs.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.Invocation;
import dev.ddmin.process.Execution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisagreementTest {
  private final Disagreement disagreement =
      new Disagreement(
          Invocation.snippet("true"), "in.txt", new SameFailure("in.txt", false, false));

  @Test
  void aWrongValueDoesNotSlipToAMissingOne() throws Exception {
    assertThat(compare("a b", "sum: 5\n", "sum: 4\n")).isEqualTo(FAIL);
    assertThat(compare("a", "sum: 1\n", "sum: 0\n")).isEqualTo(FAIL);
    assertThat(compare("a", "sum: 1\n", "sum: 1\n")).isEqualTo(PASS);
    assertThat(compare("a", "sum: 0\n", "sum:\n")).isEqualTo(UNRESOLVED);
    assertThat(compare("a", "sum: 0\n", "sum: NULL\n")).isEqualTo(UNRESOLVED);
    assertThat(compare("a", "sum: 0\n", "")).isEqualTo(UNRESOLVED);
    assertThat(compare("a", "mean: 1\n", "mean: 0\n")).isEqualTo(UNRESOLVED);
  }

  @ParameterizedTest
  @CsvSource({"4.0,4", "[1e2],[100]", "-0,0", "True,true", "0.30000000000000004,0.3", "1;2,2;1"})
  void aWrongValueDoesNotSlipToAnotherSpellingOrOrder(String own, String other) throws Exception {
    compare("a b", "5", "4");
    assertThat(compare("a", own.replace(';', '\n'), other.replace(';', '\n')))
        .isEqualTo(UNRESOLVED);
    assertThat(compare("b", "9007199254740993", "9007199254740992")).isEqualTo(FAIL);
  }

  /** The first number varies, and the second is the result. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"pid\":%d,\"sum\":%d}",
        "pid=%d;sum=%d",
        "%d,%d",
        "a|%d|%d",
        "%d\n%d\n",
        "t: %d\nt: %d\n"
      })
  void aResultIsNotLeftOutWithWhatVariesBesideIt(String form) throws Exception {
    compare("a b", form.formatted(4101, 500), form.formatted(4102, 400));
    assertThat(compare("a b", form.formatted(4103, 500), form.formatted(4104, 400)))
        .isEqualTo(FAIL);
    assertThat(compare("a", form.formatted(4105, 40), form.formatted(4106, 40))).isEqualTo(PASS);
    assertThat(compare("b", form.formatted(4107, 50), form.formatted(4108, 40))).isEqualTo(FAIL);
  }

  @Test
  void aLineThatComesAndGoesIsLeftOutThoughTwoRunsHaveIt() throws Exception {
    compare("a b", "retry 1\n5\n", "4\n");
    disagreement.enter(Learner.Phase.REPEATS);
    compare("a b", "retry 1\n5\n", "4\n");
    assertThat(disagreement.wantsRepeat()).isTrue();
    compare("a b", "retry 1\nretry 2\n5\n", "4\n");
    disagreement.enter(Learner.Phase.SEARCH);
    assertThat(disagreement.description().orElseThrow()).endsWith("another value");
    assertThat(compare("a", "retry 1\n4\n", "4\n")).isEqualTo(PASS);
    assertThat(compare("b", "1\n", "retry 1\n0\n")).isEqualTo(FAIL);
  }

  @Test
  void aMissingRowMayBeTheOnlyOne() throws Exception {
    compare("a b", "1\n3\n", "1\n2\n3\n");
    assertThat(disagreement.description())
        .contains("both exit 0, and the program prints fewer lines");
    assertThat(compare("a", "", "2\n")).isEqualTo(FAIL);
    assertThat(compare("b", "2\n", "")).isEqualTo(UNRESOLVED);
  }

  @Test
  void whatVariesOnOneSideIsNoDisagreement() throws Exception {
    compare("a b", "took 12ms\n123456789\n5\n", "took 9ms\n223456780\n4\n");
    assertThat(compare("a b", "took 11ms\n923456781\n5\n", "took 9ms\n023456782\n4\n"))
        .isEqualTo(FAIL);
    assertThat(disagreement.objection()).isEmpty();
    assertThat(compare("a", "took 1ms\n111111111\n4\n", "took 2ms\n222222222\n4\n"))
        .isEqualTo(PASS);
    assertThat(compare("b", "took 1ms\n111111111\n1\n", "took 2ms\n222222222\n0\n"))
        .isEqualTo(FAIL);
  }

  @Test
  void aTimeThatTwoRunsHappenToShareIsLeftOut() throws Exception {
    compare("a b", "at 10:00:01 in 0.1s\n5\n", "at 10:00:01 in 0.1s\n4\n");
    compare("a b", "at 10:00:01 in 0.1s\n5\n", "at 10:00:01 in 0.1s\n4\n");
    assertThat(compare("a", "at 10:00:01 in 0.0s\n4\n", "at 10:00:02 in 0.1s\n4\n"))
        .isEqualTo(PASS);
  }

  @Test
  void aSteadyTimeMayBeTheDisagreement() throws Exception {
    compare("a b", "23:59:60\n", "00:00:00\n");
    assertThat(compare("a b", "23:59:60\n", "00:00:00\n")).isEqualTo(FAIL);
    assertThat(disagreement.objection()).isEmpty();
  }

  @Test
  void aClockThatTicksBetweenTheSidesIsNoDisagreement() throws Exception {
    compare("a b", "10:00:01\n", "10:00:02\n");
    assertThat(compare("a b", "10:00:02\n", "10:00:02\n")).isEqualTo(PASS);
    assertThat(disagreement.objection()).isPresent();
  }

  @Test
  void bothTheOrderAndAWordMayVary() throws Exception {
    compare("a b", "x\ny\npid 11\nsum: 5\n", "y\nx\npid 12\nsum: 4\n");
    assertThat(compare("a b", "y\nx\npid 13\nsum: 5\n", "x\ny\npid 14\nsum: 4\n")).isEqualTo(FAIL);
    assertThat(compare("a", "x\ny\npid 15\nsum: 4\n", "y\nx\npid 16\nsum: 4\n")).isEqualTo(PASS);
  }

  @ParameterizedTest
  @CsvSource({"sum = 5,sums = 5", "{\"sum\": 5},{\"mean\": 5}", "n=1 sum=5,n=5 sum=1"})
  void aLabelStaysHoweverItIsWritten(String line, String other) throws Exception {
    assertThat(compare("a b", line, line.replace('5', '4'))).isEqualTo(FAIL);
    assertThat(compare("a", line, line.replace('5', '3'))).isEqualTo(FAIL);
    assertThat(compare("a", other, other.replace('5', '4'))).isEqualTo(UNRESOLVED);
  }

  @Test
  void aLabelThatTheInputHasMayChange() throws Exception {
    compare("total = 2 + 3", "total = 5", "total = 4");
    assertThat(compare("a = 3", "a = 3", "a = 2")).isEqualTo(FAIL);
  }

  @Test
  void longOutputsAreShownFromWhereTheyPart() {
    String same = "1\n2\n3\n";
    assertThat(disagreement.comparison(run(0, same + "a\n", ""), run(0, same, "")))
        .contains(
            """

              program:   exit 0, lines 3 to 4 of 4
                3
                a
              reference: exit 0, lines 3 to 3 of 3
                3\
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "at 0x7ffe10,at 0x7ffe20,at 0x7ffe3a,at 0x7ffe4b",
    "a;b;c,b;a;c,c;a;b,a;c;b",
    "qzkv,wmtr,hjkl,zzxy"
  })
  void withNothingElseTheOriginalDoesNotFail(String a, String b, String c, String d)
      throws Exception {
    compare("x", a.replace(';', '\n'), b.replace(';', '\n'));
    assertThat(compare("x", c.replace(';', '\n'), d.replace(';', '\n'))).isEqualTo(PASS);
    assertThat(disagreement.objection()).isPresent();
  }

  @Test
  void theSideThatFailsAndItsFailureStay() throws Exception {
    Execution fine = run(0, "1\n", "");
    Execution broken = run(1, "", "error: page has two owners");
    assertThat(judge("a b", broken, fine)).isEqualTo(FAIL);
    assertThat(judge("a", broken, fine)).isEqualTo(FAIL);
    assertThat(judge("a", fine, fine)).isEqualTo(PASS);
    assertThat(judge("a", fine, broken)).isEqualTo(UNRESOLVED);
    assertThat(judge("a", broken, broken)).isEqualTo(UNRESOLVED);
    assertThat(judge("a", run(1, "", "error: no index"), fine)).isEqualTo(UNRESOLVED);
    assertThat(judge("a", run(0, "2\n", ""), fine)).isEqualTo(UNRESOLVED);
  }

  private Outcome compare(String input, String own, String other) throws Exception {
    return judge(input, run(0, own, ""), run(0, other, ""));
  }

  private Outcome judge(String input, Execution own, Execution other) throws Exception {
    return disagreement.judge(Bytes.utf8(input), own, reference -> other);
  }
}
