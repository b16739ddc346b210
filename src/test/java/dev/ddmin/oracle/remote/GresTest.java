package dev.ddmin.oracle.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class GresTest {
  private final Gres gres =
      Gres.parse("   NumNodes=2 NumCPUs=16\n   JOB_GRES=gpu:a:4,gpu:b:2,bandwidth:2K,free:0\n");

  @Test
  void eachStepGetsItsPartOfANodeAndOneAtLeast() {
    assertThat(gres.shareAmong(1, Optional.empty())).containsExactly("--gres=bandwidth:1024,gpu:3");
    assertThat(gres.shareAmong(3, Optional.empty())).containsExactly("--gres=bandwidth:512,gpu:1");
    assertThat(gres.shareAmong(16, Optional.of("2"))).containsExactly("--gres=bandwidth:128,gpu:2");
    assertThat(gres.scarceFor(6)).isEmpty();
    assertThat(gres.scarceFor(16)).contains("gpu:6");
  }

  @Test
  void aJobWithNoneAsksForNone() {
    assertThat(Gres.parse("   JOB_GRES=(null)\n").shareAmong(4, Optional.empty())).isEmpty();
  }
}
