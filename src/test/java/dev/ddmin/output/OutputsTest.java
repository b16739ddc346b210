package dev.ddmin.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.request.TreeInput;
import dev.ddmin.request.TreeScan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputsTest {
  @TempDir Path directory;
  private final List<String> notices = new ArrayList<>();
  private final Outputs outputs = new Outputs(List.of(), List.of(), notices::add);

  @AfterEach
  void release() {
    outputs.close();
  }

  @Test
  void whatWasThereAndWhatIsEditedAreKeptAndAnnounced() throws IOException {
    Path path = Files.writeString(directory.resolve("a"), "earlier");
    OutputFile file = outputs.byDefault(path, Optional.empty());
    file.write(Bytes.utf8("one"));
    file.write(Bytes.utf8("two"));
    Files.writeString(path, "TWO");
    assertThat(file.isIntact()).isFalse();
    file.write(Bytes.utf8("three"));
    assertThat(directory.toFile().list()).containsOnly("a", "a.~1~", "a.~2~");
    assertThat(directory.resolve("a.~1~")).hasContent("earlier");
    assertThat(directory.resolve("a.~2~")).hasContent("TWO");
    assertThat(notices)
        .satisfiesExactly(
            first -> assertThat(first).endsWith("a.~1~"),
            second -> assertThat(second).contains("changed").endsWith("a.~2~"));
  }

  @Test
  void anInputThatIsEditedBeforeItIsReplacedInPlaceIsKept() throws IOException {
    Path path = Files.writeString(directory.resolve("a"), "read");
    OutputFile file = outputs.inPlace(path);
    Files.writeString(path, "edited");
    file.write(Bytes.utf8("r"));
    assertThat(directory.resolve("a.~1~")).hasContent("edited");
  }

  @Test
  void aResultDirectoryWithNotesInItIsKept() throws IOException {
    TreeInput input = project();
    Path path = directory.resolve("p.min");
    OutputDirectory result = outputs.tree(path, input.writer(), input.root());
    result.write(input.tree());
    result.write(input.tree().only(name -> !name.equals("a")));
    assertThat(notices).isEmpty();
    Files.writeString(path.resolve("notes"), "mine");
    result.write(input.tree().only("c"::equals));
    assertThat(path.toFile().list()).containsOnly("c");
    assertThat(directory.resolve("p.min.~1~/notes")).hasContent("mine");
    assertThat(notices).hasSize(1);
  }

  @Test
  void filesThatAreEditedInPlaceAreNeitherDeletedNorOverwritten() throws IOException {
    TreeInput input = project();
    InPlaceTree tree = inPlace(input);
    Files.writeString(input.root().resolve("a"), "mine");
    Files.writeString(input.root().resolve("b"), "mine too");
    tree.write(input.tree().only("b"::equals).with(Map.of("b", Bytes.EMPTY)));
    assertThat(input.root().toFile().list()).containsOnly("a.~1~", "b", "b.~1~");
    assertThat(input.root().resolve("b.~1~")).hasContent("mine too");
  }

  @Test
  void aWriteInPlaceThatWasCutShortIsToldFromAnEdit() throws IOException {
    TreeInput input = project();
    FileTree next = input.tree().only(name -> !name.equals("a")).with(Map.of("b", Bytes.EMPTY));
    // This one cannot be written, and comes last.
    Entry entry = input.tree().entry("c");
    FileTree impossible = next.plus(new FileTree(new TreeMap<>(Map.of("z", entry))));
    assertThatThrownBy(() -> inPlace(input).write(impossible)).hasMessage("z");
    assertThat(inPlace(input).isHalfWritten()).isTrue();
    Files.writeString(input.root().resolve("c"), "mine");
    assertThat(inPlace(input).isHalfWritten()).isFalse();
    inPlace(input).write(next);
    assertThat(directory.toFile().list()).containsOnly("p");
  }

  @Test
  void aNameWithNoRoomIsRefusedAtOnce() throws IOException {
    Path full = Files.createFile(directory.resolve("x".repeat(254)));
    for (Path path : List.of(full, directory.resolve("y".repeat(256)))) {
      assertThatThrownBy(() -> outputs.byDefault(path, Optional.empty()))
          .hasMessageContaining("too long");
    }
  }

  private InPlaceTree inPlace(TreeInput input) throws IOException {
    FileTree now = new TreeScan().add("", input.root()).read();
    return outputs.inPlace(input.root(), input.tree(), now, input.writer());
  }

  private TreeInput project() throws IOException {
    Path root = Files.createDirectory(directory.resolve("p"));
    for (String name : List.of("a", "b", "c")) {
      Files.writeString(root.resolve(name), name);
    }
    return TreeInput.read(List.of(root.toString()), notices::add);
  }
}
