package dev.ddmin.workflow.isolate;

import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshot;
import dev.ddmin.git.Snapshots;
import dev.ddmin.input.BuildProducts;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.Fixtures.Fixture;
import dev.ddmin.oracle.workspace.Fixtures.Rank;
import dev.ddmin.oracle.workspace.TreeLayout;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.Revisions;
import dev.ddmin.request.TreeInput;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.SearchRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The two trees that an isolation lies between, without what the fixtures cover.
 *
 * @param layout makes a work tree's contents of a tree between them
 * @param hash what git would name their files with
 * @param subdirectory where the passing side lies in a repository, if that is below its top
 */
public record TreePair(
    Input input,
    EndpointErrors ends,
    FileTree passing,
    FileTree failing,
    Fixtures fixtures,
    Function<FileTree, TreeLayout> layout,
    String hash,
    Optional<String> subdirectory) {

  /**
   * The commits that the user's names stand for. No result may then replace a part of their
   * repository.
   */
  public static Revisions resolve(String good, String bad, SearchRuntime runtime)
      throws IOException {
    Repository repository = Repository.here();
    runtime.outputs().spare(repository);
    Revisions ends =
        new Revisions(
            repository, repository.resolve(good), repository.resolve(bad), good + ".." + bad);
    runtime.observer().reached(new Milestone.RevisionsResolved(ends.good(), ends.bad()));
    if (ends.good().equals(ends.bad())) {
      throw new Problem(
          Reason.BAD_INPUT,
          "--good and --bad are the same commit. Changes that are not committed do not count;"
              + " to test them, give --bad \"$(git stash create)\".");
    }
    return ends;
  }

  public static TreePair ofRevisions(
      Revisions revisions, EndpointErrors ends, Fixtures fixtures, Consumer<String> notices)
      throws IOException {
    Snapshots snapshots = revisions.snapshots(fixtures);
    Snapshot good = snapshots.read(revisions.good());
    Snapshot bad = snapshots.read(revisions.bad());
    warnOfPointers(List.of(good, bad), notices);
    return new TreePair(
        revisions,
        ends,
        good.files(),
        bad.files(),
        fixtures,
        good::checkout,
        Repository.algorithm(revisions.bad()),
        Optional.empty());
  }

  /** Says if runs lack the content of a file that Git LFS keeps. */
  public static void warnOfPointers(List<Snapshot> ends, Consumer<String> notices) {
    ends.stream()
        .flatMap(side -> side.absentObjects().keySet().stream())
        .findFirst()
        .ifPresent(
            path ->
                notices.accept(
                    "runs get the Git LFS pointer for "
                        + path
                        + ", and for any other file whose object is not here; git lfs fetch --all"
                        + " gets those"));
  }

  static TreePair ofDirectories(
      Optional<String> passing, String failing, OracleSpec options, Consumer<String> notices)
      throws IOException {
    Optional<TreeInput> good = passing.map(path -> TreeInput.read(List.of(path), notices));
    TreeInput bad = TreeInput.read(List.of(failing), notices);
    Fixtures fixtures = fixtures(Stream.concat(Stream.of(bad), good.stream()).toList(), options);
    return new TreePair(
        bad,
        new EndpointErrors(passing.orElse(EndpointErrors.EMPTY), failing, options),
        good.map(TreeInput::tree).orElse(FileTree.EMPTY).only(path -> !fixtures.covers(path)),
        bad.tree().only(path -> !fixtures.covers(path)),
        fixtures,
        TreeLayout::of,
        Repository.algorithmAt(good.orElse(bad).root()),
        good.isPresent() ? Repository.prefixOf(good.get().root()) : Optional.empty());
  }

  /** The files of either side that a build seems to have made, and could make again. */
  Set<String> buildProducts() {
    Set<String> products = new TreeSet<>(BuildProducts.in(passing));
    products.addAll(BuildProducts.in(failing));
    products.removeIf(BuildProducts::isLibrary);
    return products;
  }

  TreePair without(Set<String> paths) {
    Predicate<String> stays = path -> !paths.contains(path);
    return new TreePair(
        input,
        ends,
        passing.only(stays),
        failing.only(stays),
        fixtures,
        layout,
        hash,
        subdirectory);
  }

  /** Where both sides have a fixture, the first one's counts. */
  private static Fixtures fixtures(List<TreeInput> sides, OracleSpec options) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>(options.helperPlaces(sides.get(0)));
    files.values().removeIf(file -> sides.stream().anyMatch(side -> file.startsWith(side.root())));
    for (TreeInput side : sides) {
      side.fixed(options)
          .forEach(name -> files.putIfAbsent(Path.of(name), side.root().resolve(name)));
    }
    for (String word : options.programs()) {
      // The user's ./test.sh is meant, even if a side has another of that name.
      Path name = Path.of(word).normalize();
      if (Files.isRegularFile(name)
          && sides.stream().anyMatch(side -> side.tree().entries().containsKey(name.toString()))) {
        files.putIfAbsent(name, name.toRealPath());
      }
    }
    Map<Path, Fixture> pinned = new LinkedHashMap<>();
    files.forEach((place, file) -> pinned.put(place, new Fixture(file, Rank.PINNED)));
    return new Fixtures(
        pinned,
        word ->
            sides.stream()
                .flatMap(side -> side.place(word).stream())
                // A word that means the same in the run may be no path at all, as in "make test".
                .filter(
                    name ->
                        options.sharesDirectory()
                            || !Path.of(word).normalize().equals(Path.of(name)))
                .findFirst(),
        Path.of(""),
        Map.of());
  }
}
