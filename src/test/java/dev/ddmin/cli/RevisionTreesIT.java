package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** A revision's tree behaves as a checkout of it does. */
class RevisionTreesIT extends GitSandbox {
  private static final String BISECT = "ddmin bisect -q -j1 --confidence 0.9 --good c0 --bad c3 ";

  @Test
  void aTrackedProgramIsEachRevisionsOwnUnlessItIsPinned() throws Exception {
    repository(
        """
        echo 1 >n; commit c0; echo 0 >n; echo : >app; chmod +x app; commit c1
        echo 'grep -q 1 n' >app; commit c2; commit c3
        """);
    for (String program : List.of("./app", "\"$PWD/app\"")) {
      assertThat(ok(BISECT + "-- " + program).out()).isEqualTo(hash("c2") + "\n");
    }
    assertThat(ok(BISECT + "--with app -- ./app").out()).isEqualTo(hash("c1") + "\n");
  }

  @Test
  void commandsStartWhereTheUserStandsAndArgumentsLeadWhereTheyWould() throws Exception {
    repository(
        """
        mkdir api; echo good >api/state; commit c0; commit c1; echo bad >api/state; commit c2
        commit c3; mkdir new; echo 'grep -q good ../api/state' >new/test.sh; echo good >../wanted
        """);
    for (String command :
        List.of(
            "cd api; " + BISECT + "-- grep -qf ../../wanted state",
            "cd api; " + BISECT + "-- grep -q good \"$PWD/state\"",
            "cd new; " + BISECT + "-- sh test.sh")) {
      assertThat(ok(command).out()).as(command).isEqualTo(hash("c2") + "\n");
    }
  }
}
