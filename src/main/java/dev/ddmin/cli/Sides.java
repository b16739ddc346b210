package dev.ddmin.cli;

import dev.ddmin.git.Repository;
import dev.ddmin.git.Snapshots;
import dev.ddmin.input.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * The two trees that an isolation lies between, without the helpers' places.
 *
 * @param hash what git would name their files with
 */
record Sides(
    Input input,
    Ends ends,
    FileTree passing,
    FileTree failing,
    Map<Path, Path> helpers,
    String hash) {

  static Sides of(Revisions revisions, Ends ends, OracleOptions options) throws IOException {
    Map<Path, Path> helpers = revisions.helpers(options);
    Snapshots snapshots = revisions.snapshots(helpers);
    return new Sides(
        revisions,
        ends,
        snapshots.read(revisions.good()),
        snapshots.read(revisions.bad()),
        helpers,
        Repository.algorithm(revisions.bad()));
  }
}
