package dev.ddmin.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Requests;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchLoopTest {
  private static final Bytes BUG = Bytes.utf8("bug");
  private static final long PLENTY = 1000;

  @TempDir Path directory;

  /** Notes its calls. Each search asks about one new candidate, and the best is their number. */
  private static final class Noted implements Goal<Integer> {
    final List<String> calls = new ArrayList<>();
    private final Session<Bytes> session;
    private final int holdsFrom;
    private int searches;

    Noted(Session<Bytes> session, int holdsFrom) {
      this.session = session;
      this.holdsFrom = holdsFrom;
    }

    @Override
    public void checkEnds() throws IOException, Stopped {
      calls.add("check");
      session.reproduce();
    }

    @Override
    public void search() throws Stopped {
      calls.add("search");
      session.outcome(Bytes.utf8("bug" + searches), 0);
      searches++;
    }

    @Override
    public boolean confirm(boolean complete) {
      calls.add(complete ? "confirm" : "confirm early");
      return searches >= holdsFrom;
    }

    @Override
    public void restartInCleanTrees() {
      calls.add("clean");
    }

    @Override
    public boolean retryAsFlaky(Session<?> same, boolean held) {
      calls.add(held ? "done" : "flaky");
      return !held;
    }

    @Override
    public Integer best() {
      return searches;
    }
  }

  @Test
  void staleBuildsAreSuspectedOnceAndBeforeFlakiness() throws Exception {
    try (SearchRuntime runtime = Requests.runtime(directory, PLENTY);
        Session<Bytes> session = session(runtime, true)) {
      Noted goal = new Noted(session, 3);
      assertThat(SearchLoop.run(session, goal)).isEqualTo(new Ending<>(Status.COMPLETE, 3));
      assertThat(String.join(" ", goal.calls))
          .isEqualTo("check search confirm clean search confirm flaky search confirm done");
    }
  }

  @Test
  void aStoppedSearchIsConfirmedButNotRetriedAndCarriesItsBest() throws Exception {
    try (SearchRuntime runtime = Requests.runtime(directory, 2);
        Session<Bytes> session = session(runtime, false)) {
      Noted goal = new Noted(session, 9);
      assertThat(SearchLoop.run(session, goal)).isEqualTo(new Ending<>(Status.BUDGET, 1));
      assertThat(String.join(" ", goal.calls))
          .isEqualTo("check search confirm flaky search confirm early");
    }
  }

  @Test
  void sessionsShareOneBudgetAndOneScratchDirectory() throws Exception {
    List<Status> ends = new ArrayList<>();
    try (SearchRuntime runtime = Requests.runtime(directory, 3)) {
      for (int i = 0; i < 2; i++) {
        try (Session<Bytes> session = session(runtime, false)) {
          ends.add(SearchLoop.run(session, new Noted(session, 1)).status());
        }
      }
    }
    assertThat(ends).containsExactly(Status.COMPLETE, Status.BUDGET);
    List<Path> roots =
        Files.readAllLines(directory.resolve("places")).stream()
            .map(line -> Path.of(line.replaceFirst("(ddmin-scratch-\\w+).*", "$1")))
            .toList();
    assertThat(roots).hasSize(3).containsOnly(roots.get(0));
    assertThat(roots.get(0)).doesNotExist();
  }

  private Session<Bytes> session(SearchRuntime runtime, boolean sharesBuilds) throws IOException {
    SearchRequest request =
        Requests.script("pwd >>" + directory.resolve("places") + "; grep -q bug", false);
    FileInput input = FileInput.read(Files.writeString(directory.resolve("in"), "bug").toString());
    WorkspaceProvider<Bytes> fresh = request.oracle().workspaces(input, input.contents());
    WorkspaceProvider<Bytes> workspaces =
        new WorkspaceProvider<>() {
          @Override
          public Workspace lend(Bytes candidate, Scratch scratch)
              throws IOException, InterruptedException {
            return fresh.lend(candidate, scratch);
          }

          @Override
          public boolean sharesBuilds() {
            return sharesBuilds;
          }
        };
    return new Session<>(
        new SessionSpec<>("test", request, input, BUG, workspaces, Settings.NONE), runtime);
  }
}
