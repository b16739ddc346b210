package dev.ddmin.session;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.engine.Digest;
import dev.ddmin.git.TrackedFiles;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.TrialExecutor;
import dev.ddmin.oracle.nearby.Discovery;
import dev.ddmin.oracle.nearby.NearbyFile;
import dev.ddmin.oracle.nearby.Surroundings;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.request.TreeInput;
import dev.ddmin.store.Identity;
import dev.ddmin.store.ResumeStore;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/**
 * The files beside the user that a session's runs get, whether found or named by {@code --with}.
 */
final class NearbyFiles implements Discovery.Listener {
  private static final int NAMED = 5;

  private final OracleSpec oracle;
  private final Input input;
  private final SearchRuntime runtime;
  private final Surroundings surroundings;
  private final AtomicInteger runs = new AtomicInteger();
  private volatile Map<Path, NearbyFile> found = Map.of();

  NearbyFiles(OracleSpec oracle, Input input, boolean betweenVersions, SearchRuntime runtime)
      throws IOException {
    this.oracle = oracle;
    this.input = input;
    this.runtime = runtime;
    surroundings = surroundings(input, betweenVersions);
  }

  /** Has the first run look for them, unless runs are where the user stands already. */
  <C extends Candidate> TrialExecutor<C> providedTo(
      LocalExecutor<C> executor, IOSupplier<Criterion> criteria) {
    return oracle.sharesDirectory()
            || executor.workspaces().nested(Path.of(""), Optional.empty()).isEmpty()
        ? executor
        : new Discovery<>(executor, surroundings, criteria, oracle.learnsFailure(), this);
  }

  @Override
  public void ranOnceMore() {
    runs.incrementAndGet();
    runtime.statistics().countRun(Checks.STEP);
  }

  @Override
  public void found(Map<Path, NearbyFile> files) {
    found = files;
    List<String> names =
        files.entrySet().stream()
            .filter(file -> file.getValue().source().isAbsolute())
            .filter(file -> file.getValue().kind() != NearbyFile.Kind.DIRECTORY)
            .map(
                file ->
                    file.getKey().toString().replaceFirst("(?s)^((\\.\\./)*[^/]+/[^/]+/).*", "$1"))
            .distinct()
            .toList();
    if (!names.isEmpty()) {
      runtime.noticeOnce(
          "each run gets a copy of what the original needs from beside you: "
              + String.join(", ", names.subList(0, Math.min(NAMED, names.size())))
              + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : ""));
    }
  }

  @Override
  public void readsOriginal(Path file) {
    if (input instanceof TreeInput tree
        && tree.fixed(oracle).stream()
            .noneMatch(name -> file.startsWith(tree.root().resolve(name)))) {
      throw new Problem(
          Problem.Reason.NOT_REPRODUCED,
          "the run reads "
              + file
              + " itself and not its copy, so the original would stand in for every candidate.\n"
              + "Have it take a relative path; for an editable Python install, put the copy first"
              + " with PYTHONPATH. If that file is not to be reduced, name it or its directory with"
              + " --with.");
    }
  }

  /** How many runs it took to find them, beside the first. */
  int runs() {
    return runs.get();
  }

  /** Ties the journal to those of the files that its name does not cover. */
  void bind(ResumeStore store) {
    try {
      store.requireNearby(digest(), runtime.observer()::notice);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Digest digest() throws IOException {
    Set<Path> files = new TreeSet<>();
    found.values().stream().map(NearbyFile::source).filter(Path::isAbsolute).forEach(files::add);
    for (Path helper : oracle.helpers()) {
      if (Files.isDirectory(helper)) {
        addFiles(helper.toRealPath(), files);
      }
    }
    return Identity.digest(files.stream().filter(Files::isRegularFile).toList());
  }

  private void addFiles(Path directory, Set<Path> files) {
    for (File entry : Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0])) {
      if (!input.holds(entry.getPath())
          && !surroundings.isResult(entry.getName())
          && Surroundings.isShown(entry.toPath())
          && files.add(entry.toPath())
          && Files.isDirectory(entry.toPath(), NOFOLLOW_LINKS)) {
        addFiles(entry.toPath(), files);
      }
    }
  }

  private static Surroundings surroundings(Input input, boolean betweenVersions)
      throws IOException {
    if (input instanceof Revisions revisions) {
      Path top = revisions.repository().root().toRealPath();
      Map<Path, Boolean> tracked = new ConcurrentHashMap<>(Map.of(top, true));
      return new Surroundings(
          List.of(top),
          path ->
              path.startsWith(top) && isTracked(path, tracked)
                  ? Optional.of(top.relativize(path).toString())
                  : Optional.empty(),
          input.name(),
          true,
          true);
    }
    Path here = Path.of("").toRealPath();
    if (input instanceof TreeInput tree) {
      List<Path> origins = Stream.of(tree.root(), here).distinct().toList();
      return new Surroundings(
          origins, path -> tree.place(path.toString()), input.name(), true, betweenVersions);
    }
    Path beside =
        input instanceof FileInput file ? here.resolve(file.directory()).normalize() : here;
    return new Surroundings(
        Stream.of(here, beside).distinct().toList(),
        path -> Optional.of(input.name()).filter(name -> input.isNamedBy(path.toString())),
        input.name(),
        false,
        false);
  }

  /** It asks git nothing about what lies in an untracked directory. */
  private static boolean isTracked(Path path, Map<Path, Boolean> known) {
    if (!known.containsKey(path)) {
      known.put(path, isTracked(path.resolveSibling(""), known) && TrackedFiles.contains(path));
    }
    return known.getOrDefault(path, false);
  }
}
