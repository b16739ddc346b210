package dev.ddmin.oracle.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run a directory that no run has touched. A candidate that is tested again gets a copy
 * of what its setup left, at the same paths, since builds record them.
 *
 * @param <C> the candidates
 */
public final class FreshWorkspaces<C> implements WorkspaceProvider<C> {
  private final Contents<C> contents;
  private final Map<Path, Path> helpers;
  private final boolean setsUpElsewhere;
  private final Path depth;
  private final Optional<Path> found;
  private final Builds<C> builds = new Builds<>();
  private volatile @Nullable C lastLent;
  private volatile @Nullable C lastSetUp;

  /**
   * Makes no directory yet.
   *
   * @param helpers where each helper goes in the directory, and the file or directory to copy there
   * @param setsUpElsewhere whether commands share a directory, where each build replaces the last
   */
  public FreshWorkspaces(Contents<C> contents, Map<Path, Path> helpers, boolean setsUpElsewhere) {
    this(contents, helpers, setsUpElsewhere, Path.of(""), Optional.empty());
  }

  private FreshWorkspaces(
      Contents<C> contents,
      Map<Path, Path> helpers,
      boolean setsUpElsewhere,
      Path depth,
      Optional<Path> found) {
    this.depth = depth;
    this.found = found;
    this.contents = contents;
    this.helpers = helpers;
    this.setsUpElsewhere = setsUpElsewhere;
  }

  @Override
  public Workspace lend(C candidate, Scratch scratch) throws IOException {
    boolean overwritten =
        setsUpElsewhere && !(candidate.equals(lastLent) && candidate.equals(lastSetUp));
    lastLent = candidate;
    if (overwritten) {
      lastSetUp = null;
    }
    Fresh workspace =
        new Fresh(candidate, scratch, overwritten ? Optional.empty() : builds.take(candidate));
    try {
      workspace.fill();
      return workspace;
    } catch (IOException e) {
      workspace.close();
      throw e;
    }
  }

  @Override
  public WorkspaceProvider<C> withoutHelpers() {
    return new FreshWorkspaces<>(contents, Map.of(), setsUpElsewhere);
  }

  @Override
  public Optional<WorkspaceProvider<C>> nested(Path other, Optional<Path> files) {
    return Optional.of(
        new FreshWorkspaces<>(contents.amongUsersFiles(), helpers, setsUpElsewhere, other, files));
  }

  @Override
  public Set<String> withheldVariables() {
    return contents.withheldVariables();
  }

  private final class Fresh implements Workspace {
    private final C candidate;
    private final Scratch scratch;
    private final Path top;
    private final Path directory;
    private final Path temp;
    private Optional<Builds.Build> build;
    private boolean failing;
    private @Nullable Site site;

    Fresh(C candidate, Scratch scratch, Optional<Builds.Build> build) {
      this.candidate = candidate;
      this.scratch = scratch;
      this.build = build;
      temp =
          build.map(kept -> kept.site().temp()).orElseGet(() -> Path.of(scratch.next() + ".tmp"));
      top = Path.of(FilenameUtils.removeExtension(temp.toString()));
      directory = top.resolve(depth);
    }

    void fill() throws IOException {
      if (build.isPresent()) {
        clear();
        site = build.get().restore();
        addFound();
      } else {
        write();
      }
    }

    @Override
    public Site site() {
      return Objects.requireNonNull(site);
    }

    @Override
    public Optional<List<Path>> roots() {
      return Optional.of(List.of(top, temp));
    }

    @Override
    public void reset() throws IOException {
      clear();
      write();
    }

    @Override
    public boolean isSetUp() {
      return build.isPresent();
    }

    @Override
    public void markSetUp() {
      build = Builds.Build.of(site(), top, scratch.next());
      lastSetUp = candidate;
    }

    @Override
    public void markFailing() {
      failing = true;
    }

    @Override
    public void close() {
      Scratch.remove(top);
      Scratch.remove(temp);
      build.ifPresent(kept -> builds.keep(candidate, kept, failing));
    }

    private void write() throws IOException {
      site =
          contents.write(
              candidate, Files.createDirectories(directory), Files.createDirectory(temp));
      if (!helpers.isEmpty()) {
        Path copies = Disk.snapshot(helpers, scratch.root().resolve("helpers"), contents::supplies);
        Disk.copy(copies, directory, path -> false);
      }
      addFound();
    }

    private void addFound() throws IOException {
      if (found.isPresent()) {
        Disk.copy(found.get(), top, path -> false);
      }
    }

    private void clear() throws IOException {
      for (Path path : List.of(top, temp)) {
        Scratch.remove(path);
        if (Files.exists(path, NOFOLLOW_LINKS)) {
          Files.move(path, scratch.next());
        }
      }
    }
  }
}
