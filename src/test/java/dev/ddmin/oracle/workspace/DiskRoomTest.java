package dev.ddmin.oracle.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskRoomTest {
  private static final long MIB = 1 << 20;

  @Test
  void keptTreesLeaveHalfTheRoomAndEnoughForEachBuild(@TempDir Path tree) throws Exception {
    Files.write(Files.createDirectory(tree.resolve("out")).resolve("app"), new byte[1 << 20]);
    DiskRoom room = new DiskRoom();
    assertThat(room.measure(List.of(tree))).isBetween(MIB, MIB + 30_000);
    List<Long> kept = Collections.nCopies(10, MIB);
    assertThat(room.treesToKeep(kept, 100 * MIB, 4)).isEqualTo(10);
    assertThat(room.treesToKeep(kept, 2 * MIB, 1)).isEqualTo(6);
    assertThat(room.treesToKeep(kept, 2 * MIB, 3)).isEqualTo(2);
    assertThat(room.treesToKeep(kept, 0, 4)).isZero();
  }
}
