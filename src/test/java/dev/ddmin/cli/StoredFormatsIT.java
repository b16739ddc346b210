package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.engine.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What a release stored must open in every later one. Add cases here; never change one. */
class StoredFormatsIT extends Sandbox {
  @Test
  void aJournalOfVersionOneIsFoundAndResumed() throws Exception {
    Path input = give("in", NUMBERS);
    // Only the first part of the name depends on where the input is.
    String subject = Digest.of("reduce " + input.toRealPath()).hash().substring(0, 16);
    Files.writeString(
        Files.createDirectories(root.resolve("state/ddmin"))
            .resolve(subject + "-7c936095414c0e6d-d48384c1e04b643e-df3f619804a92fdb.journal"),
        """
        ddmin journal 1
        7c936095414c0e6dcb2ffd3a55d5f43f 692 FAIL 3
        df3f619804a92fdb4057192dc43dd748 0 PASS 6
        0c77d3a4e4bf6a454f06d130643a4f6c 348 FAIL 3
        5f6f63f61aa74a72167e075f56da6dc3 177 FAIL 1
        80bb6c0f854ae370c62cb24ac5e6debf 90 PASS 2
        5f6f63f61aa74a72167e075f56da6dc3 177 FAIL 3
        """);
    Result result = ok("ddmin --resume -j1 -v -o - --oracle 'grep -q 42 in' in");
    assertThat(result.out()).isEqualTo("42");
    assertThat(result.err())
        .contains("resuming after 6 finished runs")
        .doesNotContain(", 0 bytes: pass");
  }
}
