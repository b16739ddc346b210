package dev.ddmin.input.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;

class ContainerTest {
  @Test
  void membersWithAnyNameGetPathsOfTheirOwnAndKeepTheirNames() throws IOException {
    Bytes tar = tar(Bytes.utf8("text"), "../../up", "/root", "a", "a", "a/b", "..", "x/./y");
    Container container = Container.open("in.tar", tar).orElseThrow();
    FileTree contents = container.contents();
    assertThat(contents.files()).isEqualTo(7);
    assertThat(contents.entries().keySet())
        .allMatch(path -> path.startsWith("in.tar") && !path.contains("/."));
    assertThat(container.pack(contents)).isEqualTo(tar);
  }

  @Test
  void unpackingStopsAtTheLimitAtAnyDepth() throws IOException {
    Bytes member = gzip(Bytes.wrap(new byte[400_000]));
    assertThat(new Container("a", tar(member, "a", "b"), Format.TAR, 1 << 20).contents().size())
        .isEqualTo(800_000);
    Bytes more = gzip(tar(member, "a", "b", "c"));
    assertThatThrownBy(() -> new Container("a", more, Format.GZIP, 1 << 20))
        .hasMessageContaining("more than 1 MiB");
  }

  @Test
  void headersHaveLimitsToo() throws IOException {
    Bytes named = tar(Bytes.EMPTY, "n".repeat(1025));
    ByteArrayOutputStream annotated = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(annotated)) {
      TarArchiveEntry entry = new TarArchiveEntry("a");
      entry.addPaxHeader("comment", "c".repeat(2 << 20));
      out.putArchiveEntry(entry);
      out.closeArchiveEntry();
    }

    assertThatThrownBy(() -> Container.open("a", named)).hasMessageContaining("1,024 characters");
    assertThatThrownBy(
            () -> new Container("a", Bytes.wrap(annotated.toByteArray()), Format.TAR, 1 << 20))
        .hasMessageContaining("more than 1 MiB");
  }

  @Test
  void whatIsTooDeepOrDamagedStaysAFile() throws IOException {
    Bytes damaged = gzip(Bytes.utf8("text")).slice(0, 12);
    assertThat(Container.open("a", tar(damaged, "b.gz")).orElseThrow().contents().content("a/b.gz"))
        .isEqualTo(damaged);
    Bytes inner = gzip(Bytes.utf8("text"));
    Bytes deep = inner;
    for (int i = 0; i < 8; i++) {
      deep = gzip(deep);
    }
    assertThat(Container.open("a", deep).orElseThrow().contents().content("a")).isEqualTo(inner);
  }

  @Test
  void anyDamageIsRefusedOrCanBePackedAgain() throws IOException {
    ByteArrayOutputStream zip = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(zip)) {
      out.putNextEntry(new ZipEntry("d/a"));
      out.write(new byte[20]);
    }
    Random random = new Random(1);
    int opened = 0;
    for (Bytes sound :
        List.of(Bytes.wrap(zip.toByteArray()), tar(Bytes.utf8("x"), "a"), gzip(Bytes.utf8("x")))) {
      for (int i = 0; i < 1000; i++) {
        byte[] bytes = sound.stream().readAllBytes();
        bytes[random.nextInt(Math.min(bytes.length, 350))] = (byte) random.nextInt();
        Optional<Container> container;
        try {
          container = Container.open("a", Bytes.wrap(bytes));
        } catch (IOException refused) {
          continue;
        }
        opened += container.map(one -> one.pack(one.contents())).isPresent() ? 1 : 0;
      }
    }
    assertThat(opened).isBetween(500, 2500);
  }

  private static Bytes gzip(Bytes content) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(file)) {
      content.writeTo(out);
    }
    return Bytes.wrap(file.toByteArray());
  }

  private static Bytes tar(Bytes content, String... names) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(file)) {
      out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (String name : names) {
        TarArchiveEntry entry = new TarArchiveEntry(name, true);
        entry.setSize(content.length());
        out.putArchiveEntry(entry);
        content.writeTo(out);
        out.closeArchiveEntry();
      }
    }
    return Bytes.wrap(file.toByteArray());
  }
}
