package dev.ddmin.workflow.bisect;

import static java.util.stream.Collectors.joining;

import dev.ddmin.core.culprit.TestFinding.Verdict;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.session.Conclusion;
import dev.ddmin.session.Status;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Who broke which tests of a suite.
 *
 * @param tests in the order of the user's list
 * @param culprits those that broke the most tests first
 * @param problem why the command fails, if it was complete and blames nobody
 */
public record SuiteResult(
    List<Test> tests,
    List<Culprit> culprits,
    Optional<RevertResult> reverts,
    int builds,
    Optional<Path> output,
    Conclusion conclusion,
    Optional<Problem> problem) {
  /** The note says why a failing test has no culprit, or what is odd about the one it has. */
  public record Test(
      String name,
      Verdict verdict,
      Optional<String> culprit,
      Optional<Double> confidence,
      Optional<String> submoduleCulprit,
      Optional<String> note) {
    Test within(String inner) {
      return new Test(name, verdict, culprit, confidence, Optional.of(inner), note);
    }
  }

  /** A commit, with the confidence over all the tests that blame it, and the case in words. */
  public record Culprit(String hash, double confidence, List<String> tests, String evidence) {}

  public Status status() {
    return conclusion.status();
  }

  /** A line for each test that has a culprit. */
  public static Bytes lines(List<Test> tests) {
    return Bytes.utf8(
        tests.stream()
            .flatMap(test -> test.culprit.map(hash -> hash + "\t" + test.name + "\n").stream())
            .collect(joining()));
  }
}
