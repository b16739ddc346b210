package dev.ddmin.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final Digest A = Digest.of("a");
  private static final Digest B = Digest.of("b");
  private static final Digest C = Digest.of("c");
  private static final Journal.Key KEY = new Journal.Key(A, A, A, A);
  private static final Verdict FAILED =
      new Verdict(Outcome.FAIL, Duration.ofMillis(1234), List.of(7, -1));

  @TempDir Path directory;

  @Test
  void aRecordTornAtAnyByteIsLeftOutAndHarmsNoOther() throws IOException {
    record(A);
    int whole = (int) Files.size(file());
    record(B);
    byte[] content = Files.readAllBytes(file());
    for (int length = whole; length < content.length; length++) {
      Files.write(file(), Arrays.copyOf(content, length));
      record(C);
      assertThat(read()).isEqualTo(List.of(run(A), run(C)));
    }
  }

  @Test
  void anotherVersionIsNotBelieved() throws IOException {
    record(A);
    Files.writeString(file(), Files.readString(file()).replace("journal 2", "journal 3"));
    assertThat(read()).isEmpty();
  }

  @Test
  void theRecordsOfFormatTwoAreRead() throws IOException {
    Files.writeString(
        directory.resolve(KEY.fileName()),
        "ddmin journal 2\nmigrated\n" + A.hash() + " 1 FAIL 1234 00000007 ffffffff\n");
    try (Journal journal = Journal.open(directory, KEY)) {
      assertThat(journal.read()).isEqualTo(List.of(run(A)));
      assertThat(journal.isMigrated()).isTrue();
    }
  }

  @Test
  void adoptedRunsJoinTheOthersAndAreForgottenWithThem() throws IOException {
    record(A);
    try (Journal journal = Journal.open(directory, KEY)) {
      assertThat(journal.isMigrated()).isFalse();
      journal.adopt(List.of(run(B)));
    }
    record(C);
    try (Journal journal = Journal.open(directory, KEY)) {
      assertThat(journal.read()).containsExactly(run(A), run(B), run(C));
      assertThat(journal.isMigrated()).isTrue();
      journal.cache(List.of(), e -> {});
      assertThat(journal.isMigrated()).isFalse();
    }
  }

  @Test
  void namesWhatChanged() throws IOException {
    record(A);
    assertThat(Journal.changes(directory, List.of(KEY))).isEmpty();
    assertThat(Journal.changes(directory, List.of(new Journal.Key(B, B, B, B)))).isEmpty();
    assertThat(Journal.changes(directory, List.of(new Journal.Key(A, B, A, B))))
        .containsExactly("the input", "the oracle's file");
  }

  @Test
  void staleJournalsAreSwept() throws IOException {
    record(A);
    Path old = Files.setLastModifiedTime(file(), FileTime.fromMillis(0));
    Journal.open(directory, new Journal.Key(B, B, B, B)).close();
    assertThat(old).doesNotExist();
  }

  private void record(Digest digest) throws IOException {
    try (Journal journal = Journal.open(directory, KEY)) {
      journal
          .cache(journal.read(), e -> assertThat(e).doesNotThrowAnyException())
          .put(digest, FAILED);
    }
  }

  private static Cache.Run run(Digest digest) {
    return new Cache.Run(digest, FAILED);
  }

  private List<Cache.Run> read() throws IOException {
    try (Journal journal = Journal.open(directory, KEY)) {
      return journal.read();
    }
  }

  private Path file() {
    return directory.toFile().listFiles()[0].toPath();
  }
}
