package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A commit that {@code git stash} made. Its tree lacks the files that git did not track. */
record Stash(String commit, List<String> parents) {
  static Optional<Stash> of(Repository repository, String commit) throws IOException {
    List<String> parents = repository.parents(commit);
    return parents.size() > 1
            && Git.HERE
                .ask("rev-list", "-1", "--format=%s", parents.get(1), "--")
                .orElse("")
                .contains("\nindex on ")
        ? Optional.of(new Stash(commit, parents))
        : Optional.empty();
  }

  /** The commit in which {@code git stash --include-untracked} has put them. */
  Optional<String> untrackedCommit() {
    return parents.stream().skip(2).findFirst();
  }

  /**
   * The paths of the checkout's untracked files, if this is the checkout as {@code git stash
   * create} describes it: on top of {@code HEAD}, and in no list of stashes.
   */
  List<String> untrackedPaths() throws IOException {
    boolean isCheckout =
        untrackedCommit().isEmpty()
            && Git.HERE.ask("rev-parse", "HEAD").equals(Optional.of(parents.get(0)))
            && !Git.HERE
                .ask("rev-list", "--walk-reflogs", "refs/stash", "--")
                .orElse("")
                .contains(commit)
            && Git.HERE.text("rev-parse", "--is-inside-work-tree").equals("true");
    return isCheckout
        ? Git.HERE.fields(
            List.of(),
            "ls-files",
            "-z",
            "--others",
            "--exclude-standard",
            "--full-name",
            "--",
            ":/")
        : List.of();
  }

  /** Reads the checkout's files at these paths. A repository within it is left out. */
  static FileTree read(Path root, List<String> paths) throws IOException {
    SortedMap<String, Entry> entries = new TreeMap<>();
    long bytes = 0;
    for (String path : paths) {
      Path file = root.resolve(path);
      if (Files.isSymbolicLink(file)) {
        entries.put(
            path, new Entry(Kind.LINK, 0777, Bytes.utf8(Files.readSymbolicLink(file).toString())));
      } else if (Files.isRegularFile(file)) {
        bytes += Files.size(file);
        if (FileTree.isTooLarge(bytes, paths.size())) {
          throw new GitException(
              "the checkout's untracked files are over the limit of "
                  + FileTree.LIMITS
                  + "; name those that play no part in .git/info/exclude");
        }
        int mode = (Disk.mode(file) & 0100) == 0 ? 0644 : 0755;
        entries.put(path, new Entry(Kind.FILE, mode, Bytes.wrap(Files.readAllBytes(file))));
      } else {
        continue;
      }
      for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
        entries.put(path.substring(0, end), FileTree.PLAIN_DIRECTORY);
      }
    }
    return new FileTree(entries);
  }
}
