package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;

/** Runs shell code in a repository of its own, which must stay as it is, to the byte. */
abstract class GitSandbox extends Sandbox {
  private static final String PRELUDE =
      """
      export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$WORK
      export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.org
      export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.org
      unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
      commit() { git add -A && git commit -q --allow-empty -m "$1" && git tag "$1"; }
      mkdir -p repo && cd repo || exit
      """;
  private static final String STATE =
      "find . -printf '%p %m %T@\\n' -type f -exec cksum {} + | sort";

  private String state = "";

  /** Makes the repository. In any shell code, {@code commit NAME} commits and tags all. */
  void repository(String code) throws Exception {
    ok("set -e; git init -q -b main\n" + code);
    state = ok(STATE).out();
  }

  String hash(String revision) throws Exception {
    return ok("git rev-parse " + revision).out().strip();
  }

  @AfterEach
  void theRepositoryIsUntouched() throws Exception {
    if (!state.isEmpty()) {
      assertThat(ok(STATE).out()).isEqualTo(state);
    }
  }

  @Override
  Job start(String code) throws IOException {
    return super.start(PRELUDE + code);
  }
}
