package dev.ddmin.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.input.Patch;
import dev.ddmin.input.Unit;
import dev.ddmin.oracle.workspace.Fixtures;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.TreeLayout;
import dev.ddmin.oracle.workspace.WorkTrees;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random changes between random trees, with real git as the judge. */
class GitDiffTest {
  private static final List<String> NAMES = List.of("a", "b", "c d", "e\"\t\\");
  private static final List<String> LINES = List.of("1\n", "2\n", "3\r\n", "\n", "-- \377\n", "5");

  @Test
  void gitMakesOfEachPatchTheTreeThatWasTested(@TempDir Path temp) throws Exception {
    Random random = new Random(1);
    // One work tree goes through all of them, with whatever git left in it.
    WorkTrees<FileTree> layout =
        new WorkTrees<>(
            TreeLayout::of,
            new Fixtures(Map.of(), word -> Optional.empty(), Path.of(""), Map.of()),
            0,
            false);
    layout.reuse(true);
    try (Scratch scratch = new Scratch(temp.resolve("scratch"))) {
      for (int trial = 0; trial < 300; trial++) {
        FileTree good = tree(random);
        FileTree bad = tree(random);
        Patch whole = Patch.between(good, bad, Unit.LINE);
        assertThat(whole.tree()).isEqualTo(bad);
        BitSet some = new BitSet();
        whole.steps().stream().filter(step -> random.nextBoolean()).forEach(some::set);
        Patch patch = trial % 4 == 0 ? whole : whole.with(some);
        Bytes diff = GitDiff.of(patch, "SHA-1");
        try (WorkspaceProvider.Workspace loan = layout.lend(good, scratch)) {
          Path root = loan.site().directory();
          assertThat(files(root)).isEqualTo(files(good));
          if (diff.toString().contains("diff --git")) {
            apply(diff, root);
          }
          assertThat(files(root)).as("%s", diff).isEqualTo(files(patch.tree()));
          // What git added is no part of a tree, and so would stay as a build's output does.
          for (String path : files(root).keySet()) {
            if (!good.entries().containsKey(path)) {
              Files.delete(root.resolve(path));
            }
          }
          loan.markFinished();
        }
      }
    }
  }

  @Test
  void allChangesLeadToTheOtherTreeAndAnyToATree() {
    Random random = new Random(2);
    for (int trial = 0; trial < 2000; trial++) {
      FileTree bad = oddTree(random);
      Patch whole = Patch.between(oddTree(random), bad, Unit.LINE);
      assertThat(whole.tree()).isEqualTo(bad);
      BitSet some = new BitSet();
      whole.steps().stream().filter(step -> random.nextBoolean()).forEach(some::set);
      FileTree part = whole.with(some).tree();
      for (String path : part.entries().keySet()) {
        int slash = path.lastIndexOf('/');
        assertThat(slash < 0 || part.entry(path.substring(0, slash)).isDirectory()).isTrue();
      }
    }
  }

  /** With empty directories, and modes that git does not know. */
  private static FileTree oddTree(Random random) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    for (String path : List.of("a", "a/b", "a/b/c", "a/d", "e")) {
      int slash = path.lastIndexOf('/');
      Entry parent = slash < 0 ? FileTree.PLAIN_DIRECTORY : entries.get(path.substring(0, slash));
      if (parent != null && parent.isDirectory() && random.nextInt(4) > 0) {
        Entry entry = random.nextInt(3) > 0 ? FileTree.PLAIN_DIRECTORY : entry(random);
        boolean isOdd = entry.kind() != Kind.LINK && random.nextBoolean();
        entries.put(path, isOdd ? new Entry(entry.kind(), 02700, entry.content()) : entry);
      }
    }
    return new FileTree(entries);
  }

  private static void apply(Bytes diff, Path root) throws Exception {
    ProcessBuilder git = new ProcessBuilder("git", "apply", "--whitespace=nowarn");
    git.environment().put("GIT_CEILING_DIRECTORIES", root.getParent().toString());
    Process process = git.directory(root.toFile()).redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      diff.writeTo(in);
    }
    String complaint = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.waitFor()).as("%s%s", complaint, diff).isZero();
  }

  private static FileTree tree(Random random) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    for (String name : NAMES) {
      int shape = random.nextInt(5);
      if (shape == 0) {
        entries.put(name, new Entry(Kind.DIRECTORY, 0755, Bytes.EMPTY));
        entries.put(name + "/" + NAMES.get(random.nextInt(2)), entry(random));
      } else if (shape > 1) {
        entries.put(name, entry(random));
      }
    }
    return new FileTree(entries);
  }

  private static Entry entry(Random random) {
    int shape = random.nextInt(8);
    if (shape == 0) {
      return new Entry(Kind.LINK, 0777, Bytes.utf8("../gone" + random.nextInt(2)));
    }
    String content =
        shape == 1
            ? "\0" + random.longs(random.nextInt(9)).mapToObj(Long::toString).collect(joining())
            : random.ints(random.nextInt(9), 0, 6).mapToObj(LINES::get).collect(joining());
    return new Entry(Kind.FILE, random.nextInt(4) == 0 ? 0755 : 0644, Bytes.ofLatin1(content));
  }

  private static Map<String, String> files(FileTree tree) {
    Map<String, String> files = new TreeMap<>();
    tree.entries()
        .forEach(
            (path, entry) -> {
              String content = entry.content().latin1(0, entry.content().length());
              if (entry.kind() != Kind.DIRECTORY) {
                files.put(
                    path, (entry.kind() == Kind.LINK ? "link" : entry.mode() == 0755) + content);
              }
            });
    return files;
  }

  private static Map<String, String> files(Path root) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.filter(p -> !Files.isDirectory(p, NOFOLLOW_LINKS)).toList()) {
        files.put(
            root.relativize(path).toString(),
            Files.isSymbolicLink(path)
                ? "link" + Files.readSymbolicLink(path)
                : Files.isExecutable(path) + Files.readString(path, ISO_8859_1));
      }
    }
    return files;
  }
}
