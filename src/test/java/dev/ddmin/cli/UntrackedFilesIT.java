package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A revision's tree gets what the test needs of the checkout, and no old build. */
class UntrackedFilesIT extends GitSandbox {
  @Test
  void aDatabaseIsFoundAndAnOldProductIsNot() throws Exception {
    repository(
        """
        echo 'exit 0' >check; echo good >state; commit c0
        echo 'grep -qf wanted.db built || { echo "error: bad state" >&2; exit 1; }' >check; commit c1
        echo bad >state; commit c2; commit c3; echo good >wanted.db; echo good >built
        """);
    Result result =
        ok(
            "ddmin bisect -j1 --confidence 0.9 --good c0 --bad c3"
                + " --setup '[ -e built ] || cp state built' -- sh check");
    assertThat(result.out()).isEqualTo(hash("c2") + "\n");
    assertThat(result.err()).contains("beside you: wanted.db\n");
  }

  @Test
  void eachVersionFindsItsPartOfAFolderAlsoWhenAnyFailureCounts() throws Exception {
    repository(
        """
        echo 'cat deps/a' >check; commit c0; echo 'cat deps/b' >check; commit c1
        echo 'cat deps/c; false' >check; commit c2; commit c3; mkdir deps; touch deps/a deps/b deps/c
        """);
    assertThat(
            ok("ddmin bisect -j1 --confidence 0.9 --any-failure --good c0 --bad c3 -- sh check")
                .out())
        .isEqualTo(hash("c2") + "\n");
  }
}
