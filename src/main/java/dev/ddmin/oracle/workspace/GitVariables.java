package dev.ddmin.oracle.workspace;

import java.io.IOException;
import java.util.Set;

/** The variables that tie git to one repository, wherever it runs. Hooks and aliases get them. */
public final class GitVariables {
  /**
   * Those of {@code git rev-parse --local-env-vars}, less the two that carry {@code git -c}
   * settings, which git itself passes on to other repositories.
   */
  public static final Set<String> LOCAL =
      Set.of(
          "GIT_ALTERNATE_OBJECT_DIRECTORIES",
          "GIT_COMMON_DIR",
          "GIT_CONFIG",
          "GIT_DIR",
          "GIT_GRAFT_FILE",
          "GIT_IMPLICIT_WORK_TREE",
          "GIT_INDEX_FILE",
          "GIT_INTERNAL_SUPER_PREFIX",
          "GIT_NO_REPLACE_OBJECTS",
          "GIT_OBJECT_DIRECTORY",
          "GIT_PREFIX",
          "GIT_REPLACE_REF_BASE",
          "GIT_SHALLOW_FILE",
          "GIT_WORK_TREE");

  private GitVariables() {}

  /** The same workspaces, for copies of a project whose commands must not reach its repository. */
  public static <C> WorkspaceProvider<C> withheldFrom(WorkspaceProvider<C> workspaces) {
    return new WorkspaceProvider<>() {
      @Override
      public Workspace lend(C candidate, Scratch scratch) throws IOException, InterruptedException {
        return workspaces.lend(candidate, scratch);
      }

      @Override
      public WorkspaceProvider<C> withoutHelpers() {
        return withheldFrom(workspaces.withoutHelpers());
      }

      @Override
      public boolean sharesBuilds() {
        return workspaces.sharesBuilds();
      }

      @Override
      public Set<String> withheldVariables() {
        return LOCAL;
      }

      @Override
      public void beginLastChecks() {
        workspaces.beginLastChecks();
      }
    };
  }
}
