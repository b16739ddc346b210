package dev.ddmin.cli.isolate;

import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.file.Revisions;
import dev.ddmin.cli.file.TreeInput;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshots;
import dev.ddmin.input.FileTree;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The two trees that an isolation lies between, without what the fixtures cover.
 *
 * @param hash what git would name their files with
 */
public record TreePair(
    Input input,
    EndpointErrors ends,
    FileTree passing,
    FileTree failing,
    Fixtures fixtures,
    String hash) {

  public static TreePair ofRevisions(
      Revisions revisions, EndpointErrors ends, OracleOptions options) throws IOException {
    return ofRevisions(revisions, ends, revisions.fixtures(options));
  }

  public static TreePair ofRevisions(Revisions revisions, EndpointErrors ends, Fixtures fixtures)
      throws IOException {
    Snapshots snapshots = new Snapshots(revisions.repository(), fixtures::covers);
    return new TreePair(
        revisions,
        ends,
        snapshots.read(revisions.good()),
        snapshots.read(revisions.bad()),
        fixtures,
        Repository.algorithm(revisions.bad()));
  }

  static TreePair ofDirectories(
      Optional<String> passing, String failing, OracleOptions options, Console console)
      throws IOException {
    Optional<TreeInput> good = passing.map(path -> TreeInput.read(List.of(path), console));
    TreeInput bad = TreeInput.read(List.of(failing), console);
    Fixtures fixtures = fixtures(Stream.concat(Stream.of(bad), good.stream()).toList(), options);
    return new TreePair(
        bad,
        new EndpointErrors(passing.orElse(EndpointErrors.EMPTY), failing, options),
        good.map(TreeInput::tree).orElse(FileTree.EMPTY).only(path -> !fixtures.covers(path)),
        bad.tree().only(path -> !fixtures.covers(path)),
        fixtures,
        "SHA-1");
  }

  /** Where both sides have a fixture, the first one's counts. */
  private static Fixtures fixtures(List<TreeInput> sides, OracleOptions options)
      throws IOException {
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
    return new Fixtures(
        files,
        Map.of(),
        word ->
            sides.stream()
                .flatMap(side -> side.place(word).stream())
                // A word that means the same in the run may be no path at all, as in "make test".
                .filter(
                    name ->
                        options.sharesDirectory()
                            || !Path.of(word).normalize().equals(Path.of(name)))
                .findFirst());
  }
}
