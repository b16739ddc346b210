package dev.ddmin.git;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What a commit does to one path.
 *
 * @param before the id of what was there, as is {@code after} of what is
 * @param movesSubmodule whether both are commits of a submodule
 */
public record PathChange(String path, String before, String after, boolean movesSubmodule) {
  /** Each line is a commit, and perhaps the parent to compare it with. A merge needs that. */
  static List<List<PathChange>> of(Git git, List<String> lines) throws IOException {
    byte[] listing =
        git.read(
            String.join("\n", lines) + "\n",
            InputStream::readAllBytes,
            "diff-tree",
            "--stdin",
            "-r",
            "-z",
            "--raw",
            "--always",
            "--root",
            "--no-renames",
            "--ignore-submodules=none");
    String[] fields = new String(listing, StandardCharsets.UTF_8).split("\0", -1);
    List<List<PathChange>> commits = new ArrayList<>();
    for (int i = 0; i + 1 < fields.length; i++) {
      if (fields[i].startsWith(":")) {
        String[] parts = fields[i].split(" ", -1);
        boolean moves = fields[i].startsWith(":160000 160000");
        commits.get(commits.size() - 1).add(new PathChange(fields[++i], parts[2], parts[3], moves));
      } else {
        commits.add(new ArrayList<>());
      }
    }
    return commits;
  }
}
