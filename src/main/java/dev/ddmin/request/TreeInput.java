package dev.ddmin.request;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.oracle.workspace.GitVariables;
import dev.ddmin.oracle.workspace.Site;
import dev.ddmin.oracle.workspace.TreeContents;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A directory, or several paths that are one candidate.
 *
 * @param root the directory that the tree's names start from, without links
 * @param members the paths that were named, in the root or the root itself
 */
public record TreeInput(
    Optional<Path> path, Path root, List<Path> members, FileTree tree, TreeContents writer)
    implements Input {
  static final Path HERE = Path.of("").toAbsolutePath();

  public static TreeInput read(List<String> arguments, Consumer<String> notices) {
    try {
      if (arguments.size() == 1) {
        Path given = Path.of(arguments.get(0));
        Path root = given.toRealPath();
        return read(Optional.of(given), root, List.of(root), member -> member, notices);
      }
      List<Path> members =
          arguments.stream().map(word -> HERE.resolve(word).normalize()).distinct().toList();
      Path root = HERE;
      for (Path member : members) {
        while (!member.startsWith(root)) {
          root = root.resolve("..").normalize();
        }
        for (Path above = member.getParent(); above != null; above = above.getParent()) {
          if (members.contains(above)) {
            throw new Problem(Reason.BAD_INPUT, member + " lies in " + above + "; name only one");
          }
        }
      }
      if (members.size() > 1) {
        notices.accept(
            "these " + members.size() + " inputs are reduced together, as one candidate");
      }
      for (Path link : members.stream().filter(Files::isSymbolicLink).toList()) {
        notices.accept(
            link + " is a link and is not followed; name its target too if runs need it");
      }
      return read(Optional.empty(), root, members, member -> member, notices);
    } catch (IOException e) {
      throw Problem.unreadable(e);
    }
  }

  /** Takes each member's content from the path that {@code source} gives for it. */
  public static TreeInput read(
      Optional<Path> path,
      Path root,
      List<Path> members,
      UnaryOperator<Path> source,
      Consumer<String> notices)
      throws IOException {
    TreeScan scan = new TreeScan();
    for (Path member : members) {
      scan.add(root.relativize(member).toString(), source.apply(member));
    }
    if (!scan.special.isEmpty()) {
      notices.accept(
          "left out, as pipes, sockets or devices: "
              + Text.clip(String.join(", ", scan.special), 200));
    }
    FileTree read = scan.read();
    TreeInput asRead =
        new TreeInput(path, root, members, read, new TreeContents(read, scan.origins));
    FileTree tree = read.with(asRead.linksBackIn());
    return new TreeInput(path, root, members, tree, new TreeContents(tree, scan.origins));
  }

  /** For each link that leaves the tree only to lead into it again, a target that stays inside. */
  private Map<String, Bytes> linksBackIn() {
    Map<String, Bytes> targets = new HashMap<>();
    tree.entries()
        .forEach(
            (name, entry) -> {
              if (entry.kind() == FileTree.Kind.LINK) {
                Path directory = Path.of(name).resolveSibling("");
                Path target = directory.resolve(entry.content().toString()).normalize();
                if (target.isAbsolute() || target.startsWith("..")) {
                  placeOf(root.resolve(target).normalize())
                      .map(place -> directory.relativize(Path.of(place)).toString())
                      .ifPresent(way -> targets.put(name, Bytes.utf8(way.isEmpty() ? "." : way)));
                }
              }
            });
    return targets;
  }

  /** Also of what does not exist yet, and by way of other links. */
  private Optional<String> placeOf(Path target) {
    try {
      Path real = target.toFile().getCanonicalFile().toPath();
      return Stream.of(target, real)
          .filter(this::covers)
          .map(p -> root.relativize(p).toString())
          .findFirst();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public String name() {
    return members.get(0).toFile().getName();
  }

  @Override
  public String label() {
    return path.map(Path::toString)
        .orElseGet(() -> members.get(0) + " and " + Text.count(members.size() - 1L, "other"));
  }

  /** No word is the whole candidate: {@link #place} finds each part. */
  @Override
  public boolean isNamedBy(String word) {
    return false;
  }

  @Override
  public boolean holds(String word) {
    return place(word).isPresent() || (!new File(word).exists() && has(word));
  }

  /** The name in the tree of what a path of the user's leads to. The root's is empty. */
  public Optional<String> place(String word) {
    Path full = HERE.resolve(word).normalize();
    Path given = path.map(p -> HERE.resolve(p).normalize()).orElse(root);
    return Stream.of(root, given)
        .filter(base -> !word.isEmpty() && full.startsWith(base))
        .map(base -> base.relativize(full).toString())
        .filter(name -> name.isEmpty() ? path.isPresent() : has(name))
        .findFirst();
  }

  /** The names in the tree that are never reduced: helpers, and the programs of the oracle. */
  public List<String> fixed(OracleSpec oracle) {
    Stream<String> helpers =
        oracle.helpers().stream()
            .filter(helper -> path.isPresent() || covers(HERE.resolve(helper).normalize()))
            .flatMap(helper -> place(helper.toString()).stream());
    return Stream.concat(helpers, namesOf(oracle.programs().stream()).stream()).toList();
  }

  /** The names in the tree of those programs that it has. */
  public List<String> namesOf(Stream<String> programs) {
    return programs
        // A build may well make ./app from the directory app.
        .filter(word -> holds(word) && !new File(word).isDirectory())
        .map(word -> place(word).orElse(Path.of(word).normalize().toString()))
        .distinct()
        .toList();
  }

  public Contents<FileTree> contents(OracleSpec oracle) {
    // The user's ./test.sh is meant, even if the input has another of that name.
    boolean shadowed = oracle.programs().stream().anyMatch(word -> !holds(word) && has(word));
    return new Contents<>() {
      @Override
      public Site write(FileTree candidate, Path directory, Path temp) throws IOException {
        writer.write(candidate, directory, Optional.ofNullable(temp.getParent()));
        return new Site(
            directory,
            temp,
            List.of(directory.toString()),
            Site.NO_INPUT,
            shadowed,
            // A word that means the same in the run may be no path at all, as in "make test".
            word ->
                place(word)
                    .filter(
                        name ->
                            oracle.sharesDirectory()
                                || oracle.programs().contains(word)
                                || !name.equals(Path.of(word).normalize().toString())));
      }

      @Override
      public Set<String> withheldVariables() {
        return GitVariables.LOCAL;
      }

      @Override
      public boolean supplies(Path file) {
        return covers(file);
      }
    };
  }

  private boolean covers(Path file) {
    return members.stream().anyMatch(file::startsWith);
  }

  private boolean has(String name) {
    return tree.entries().containsKey(Path.of(name).normalize().toString());
  }

  public static boolean isTree(List<String> arguments) {
    return arguments.size() > 1
        || (!arguments.get(0).isEmpty() && Files.isDirectory(Path.of(arguments.get(0))));
  }
}
