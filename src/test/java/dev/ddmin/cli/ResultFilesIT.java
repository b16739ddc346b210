package dev.ddmin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Who can read the results, and what becomes of what is in their way. */
class ResultFilesIT extends Sandbox {
  private static final String DDMIN = "ddmin --by line --oracle 'grep -rqx 42 .' ";

  @Test
  void nothingIsMoreReadableThanTheInputAndTheUmaskAllow() throws Exception {
    ok(
        """
        seq 50 | tee own public >shared; chmod 600 own; chmod 666 public; mkdir -p d/sub; cp public d/sub
        umask 022; %1$s --report r.md --diff r.diff --json r.json own
        chmod 640 shared; chgrp 1 shared 2>&-; %1$s --report s.md shared
        [ $(stat -c %%g s.md) = $(stat -c %%g shared) ] || exit
        umask 027; %1$s public; %1$s d
        """
            .formatted(DDMIN));
    assertThat(
            ok("stat -c %a own.min r.* s.md public.min d.min d.min/sub d.min/sub/* | xargs").out())
        .isEqualTo("600 600 600 600 640 640 750 750 640\n");
  }

  @Test
  void whatLeavesAPrivateDirectoryStaysPrivate() throws Exception {
    ok("umask 022; mkdir -m 700 d; seq 50 >d/in; " + DDMIN + "--report out.md d/in");
    assertThat(ok("stat -c %a out.md d/in.min").out()).isEqualTo("600\n644\n");
  }

  @Test
  void inPlaceKeepsOwnerGroupAndMode() throws Exception {
    String before = ok("seq 50 >in; chown 1:2 in 2>&-; chmod 2775 in; stat -c %u:%g:%a in").out();
    ok("umask 077; " + DDMIN + "--in-place in");
    assertThat(ok("stat -c %u:%g:%a in in.orig").out()).isEqualTo(before + before);
  }

  @Test
  void aDefaultNameSparesWhatGitTracks() throws Exception {
    ok("git init -q; seq 50 >app.js; echo shipped >app.min.js; git add .");
    assertThat(ok(DDMIN + "app.js").err()).contains("git tracks app.min.js", "app.min.2.js: ");
    assertThat(ok("cat app.min.js app.min.2.js").out()).isEqualTo("shipped\n42\n");
  }

  @Test
  void twoSearchesNeverShareAFile() throws Exception {
    give("in", NUMBERS);
    Job first =
        start(
            "ddmin --by line --timeout 0 --oracle 'touch $WORK/waits; until [ -e $WORK/go ]; do"
                + " sleep 0.02; done; grep -qx 7' $WORK/in");
    await(() -> Files.exists(work.resolve("waits")));
    assertThat(ok(DDMIN + "$WORK/in").err()).contains("another search is writing");
    assertThat(refused(2, DDMIN + "-o $WORK/in.min $WORK/in")).contains("another search");
    give("go", "");
    assertThat(first.await().status()).isZero();
    assertThat(read("in.min") + read("in.2.min")).isEqualTo("7\n42\n");
  }
}
