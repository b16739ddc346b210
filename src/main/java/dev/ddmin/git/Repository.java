package dev.ddmin.git;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The repository that the user stands in, or a submodule of it. Commits are known by their full
 * hashes.
 *
 * @param root the top of the user's checkout; of a bare repository, its own directory
 * @param store where git keeps it
 */
public record Repository(Path root, Path store, Git git) {
  /**
   * The commits from a good one to a bad one, each after its parents.
   *
   * @param parents by their indexes in the list. The good commit, 0, stands for its ancestors too
   * @param places for each commit, how far it comes after the good one, with those left out
   */
  public record Span(List<String> commits, List<List<Integer>> parents, List<Integer> places) {
    /** For a check, apart from any search. */
    public Revision bad() {
      return revision(last(), -1, false);
    }

    public int last() {
      return commits.size() - 1;
    }

    public Revision revision(int commit, int serial, boolean decisive) {
      return new Revision(commits.get(commit), places.get(commit), serial, decisive);
    }

    /** Where a revision's commit is in the list; negative if it is left out. */
    public int indexOf(Revision revision) {
      return Collections.binarySearch(places, revision.place());
    }

    /** The children of a commit that is left out get its parents. */
    public Span without(Set<String> leftOut) {
      Span rest = new Span(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
      List<List<Integer>> standIns = new ArrayList<>();
      for (int i = 0; i < commits.size(); i++) {
        List<Integer> own =
            parents.get(i).stream().flatMap(p -> standIns.get(p).stream()).distinct().toList();
        boolean stays = !leftOut.contains(commits.get(i));
        standIns.add(stays ? List.of(rest.commits.size()) : own);
        if (stays) {
          rest.commits.add(commits.get(i));
          rest.parents.add(own);
          rest.places.add(places.get(i));
        }
      }
      return rest;
    }
  }

  public static Repository here() throws IOException {
    Git.HERE.text("--version");
    Path store;
    try {
      store = Git.HERE.path("--git-common-dir");
    } catch (GitException e) {
      throw new GitException(
          "--good and --bad name revisions, so run this inside their git repository.\n"
              + e.getMessage());
    }
    Optional<String> top = Git.HERE.ask("rev-parse", "--show-toplevel");
    return new Repository(top.map(Path::of).orElse(store.normalize()), store, Git.HERE);
  }

  /** The commit that a name of the user's stands for. */
  public String resolve(String revision) throws IOException {
    if (revision.isEmpty()) {
      throw new GitException(
          "a revision is empty. If it is \"$(git stash create)\", no tracked file has changed; git"
              + " add a new one.");
    }
    // In two steps, since a suffix would become part of a name like :/text.
    Optional<String> commit = verify(revision);
    commit = commit.isPresent() ? verify(commit.get() + "^{commit}") : commit;
    return commit.orElseThrow(
        () ->
            new GitException(
                "'"
                    + revision
                    + "' is not a commit of this repository. Check its spelling; a shallow clone"
                    + " may need git fetch --unshallow."));
  }

  /** The parents that a commit names, even those that a shallow clone lacks. */
  public List<String> parents(String commit) throws IOException {
    return git.text("cat-file", "commit", commit)
        .lines()
        .takeWhile(line -> !line.isEmpty())
        .filter(line -> line.startsWith("parent "))
        .map(line -> line.substring("parent ".length()))
        .toList();
  }

  /** Whether a commit is here, as those behind the edge of a shallow clone are not. */
  public boolean has(String commit) throws IOException {
    return verify(commit + "^{commit}").isPresent();
  }

  public boolean has(String commit, Path file) throws IOException {
    return verify(commit + ":" + file).isPresent();
  }

  /** Where the user stands, from the top of the checkout. */
  public Path subdirectory() throws IOException {
    Path here = Path.of("").toRealPath();
    boolean isInCheckout =
        here.startsWith(root.toRealPath()) && !here.startsWith(store.toRealPath());
    return isInCheckout ? root.toRealPath().relativize(here) : Path.of("");
  }

  /** Whether git neither tracks nor ignores the file at this place in the checkout. */
  public boolean isUntracked(Path place) throws IOException {
    return !git.ask("ls-files", "--others", "--exclude-standard", "--", ":(top,literal)" + place)
        .orElse("")
        .isEmpty();
  }

  /** Whether a path without links is git's own, or a file that it tracks. */
  public boolean owns(Path path) throws IOException {
    Path top = root.toRealPath();
    if (path.startsWith(store.toRealPath()) || path.startsWith(top.resolve(".git"))) {
      return true;
    }
    // The index also has files that the user has deleted.
    return path.startsWith(top)
        && (TrackedFiles.contains(path)
            || !git.text("ls-files", "--", ":(top,literal)" + top.relativize(path)).isEmpty());
  }

  public String subject(String commit) throws IOException {
    String text = git.text("rev-list", "-1", "--encoding=UTF-8", "--format=%s", commit, "--");
    return text.substring(text.indexOf('\n') < 0 ? text.length() : text.indexOf('\n') + 1);
  }

  /** The latest commit that both contain. */
  public Optional<String> mergeBase(String one, String other) throws IOException {
    return git.ask("merge-base", one, other);
  }

  /** The commits that come after one, up to a tip. */
  public Set<String> descendants(String commit, String tip) throws IOException {
    return git.text("rev-list", "--ancestry-path", tip, "^" + commit, "--")
        .lines()
        .collect(toSet());
  }

  /** How a commit differs from one of its parents. */
  public List<PathChange> changes(String commit, String parent) throws IOException {
    return PathChange.of(git, List.of(commit + " " + parent)).get(0);
  }

  /**
   * For each commit, the files that it changes. A merge has none, unless it stands for a branch.
   */
  public List<List<String>> changedFiles(Span span, boolean firstParent) throws IOException {
    List<String> lines = new ArrayList<>();
    for (int commit = 1; commit <= span.last(); commit++) {
      String parent = span.commits().get(span.parents().get(commit).get(0));
      lines.add(span.commits().get(commit) + (firstParent ? " " + parent : ""));
    }
    List<List<String>> files = new ArrayList<>(List.of(List.of()));
    for (List<PathChange> changes : PathChange.of(git, lines)) {
      files.add(changes.stream().map(PathChange::path).toList());
    }
    return files;
  }

  /** The good commit is an ancestor of the bad one. */
  public Span span(String good, String bad, boolean firstParent) throws IOException {
    List<String> words = new ArrayList<>(List.of("rev-list", "--topo-order", "--reverse"));
    words.addAll(firstParent ? List.of("--first-parent") : List.of());
    words.addAll(List.of("--parents", bad, "^" + good, "--"));
    List<String> commits = new ArrayList<>(List.of(good));
    List<List<Integer>> parents = new ArrayList<>(List.of(List.of()));
    Map<String, Integer> places = new HashMap<>();
    for (String line : git.text(words.toArray(String[]::new)).lines().toList()) {
      List<String> hashes = List.of(line.split(" "));
      List<Integer> own =
          hashes.stream()
              .skip(1)
              .limit(firstParent ? 1 : hashes.size())
              .map(parent -> places.getOrDefault(parent, 0))
              .distinct()
              .toList();
      places.put(hashes.get(0), commits.size());
      commits.add(hashes.get(0));
      parents.add(own.isEmpty() ? List.of(0) : own);
    }
    return new Span(commits, parents, IntStream.range(0, commits.size()).boxed().toList());
  }

  /** The algorithm that made this hash, by its name in Java. */
  public static String algorithm(String hash) {
    return hash.length() == 64 ? "SHA-256" : "SHA-1";
  }

  /**
   * The algorithm of the repository that a directory is in, or else of the one that the user is in.
   */
  public static String algorithmAt(Path directory) throws IOException {
    Optional<String> format = Git.around(directory).ask("rev-parse", "--show-object-format");
    format = format.isPresent() ? format : Git.HERE.ask("rev-parse", "--show-object-format");
    return format.equals(Optional.of("sha256")) ? "SHA-256" : "SHA-1";
  }

  /** The path of a directory from the top of its repository, if it lies below one. */
  public static Optional<String> prefixOf(Path directory) throws IOException {
    return Git.around(directory)
        .ask("rev-parse", "--show-prefix")
        .filter(prefix -> !prefix.isEmpty());
  }

  private Optional<String> verify(String name) throws IOException {
    return name.startsWith("-")
        ? Optional.empty()
        : git.ask("rev-parse", "--quiet", "--verify", name).filter(h -> h.matches("[0-9a-f]+"));
  }
}
