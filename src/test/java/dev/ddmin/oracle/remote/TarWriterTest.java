package dev.ddmin.oracle.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import dev.ddmin.oracle.workspace.Disk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TarWriterTest {
  @Test
  void tarUnpacksWhatWasPacked(@TempDir Path root) throws Exception {
    Path source = Files.createDirectories(root.resolve("source/sub dir")).getParent();
    FileTime time = FileTime.fromMillis(1_000_000_000_007L);
    // Around the lengths where a name leaves the header, and where its record gains a digit.
    int[] lengths = IntStream.rangeClosed(75, 105).toArray();
    for (int length : lengths) {
      Path file = Files.write(source.resolve(name(length)), new byte[length + 420]);
      Files.setLastModifiedTime(file, time);
      Files.setAttribute(file, "unix:mode", 0751);
      Files.createSymbolicLink(source.resolve("link" + length), Path.of(name(length)));
    }
    Files.createFile(source.resolve("skipped"));
    try (TarWriter tar = new TarWriter(root.resolve("archive"), false)) {
      tar.add(source, Path.of("copy"), path -> path.endsWith("skipped"));
    }

    unpack(root);
    Path copy = root.resolve("copy");
    assertThat(copy.resolve("skipped")).doesNotExist();
    for (int length : lengths) {
      Path file = copy.resolve(name(length));
      assertThat(file).hasSize(length + 420);
      assertThat(Files.getLastModifiedTime(file)).isEqualTo(time);
      assertThat(Disk.mode(file)).isEqualTo(0751);
      assertThat(Files.readSymbolicLink(copy.resolve("link" + length))).hasToString(name(length));
    }
  }

  @Test
  void directoriesThatTakeMoreFilesAreWritable(@TempDir Path root) throws Exception {
    Path source = Files.createDirectory(root.resolve("source"));
    Files.setAttribute(source, "unix:mode", 0550);
    try (TarWriter tar = new TarWriter(root.resolve("archive"), true)) {
      tar.add(source, Path.of("copy"), path -> false);
    }

    unpack(root);
    assertThat(Disk.mode(root.resolve("copy"))).isEqualTo(0750);
  }

  private static void unpack(Path root) throws Exception {
    ProcessBuilder tar = new ProcessBuilder(Tools.require("tar").toString(), "-xpf", "archive");
    assertThat(tar.directory(root.toFile()).start().waitFor()).isZero();
  }

  private static String name(int length) {
    return "sub dir/" + "\n".repeat(length - 8);
  }
}
