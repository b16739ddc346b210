package dev.ddmin.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Unit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class IdentityTest {
  @Test
  void theNameOfAJournalOfFormatTwoIsFixed() {
    Settings settings =
        Settings.NONE
            .number("timeout", 5L)
            .flag("flaky", true)
            .fraction("flake-rate", 0.25)
            .constants("by", List.of(Unit.LINE, Unit.CHAR));
    assertThat(identity(settings).key().fileName())
        .isEqualTo("eedae09c9b5bdab2-e742abc7c8651d42-bd5dc644110da4f7-1e20fe2154cffbed.journal");
  }

  @Test
  void valuesDoNotRunTogether() {
    assertThat(
            List.of(
                Settings.NONE.list("keep", List.of("a, b")),
                Settings.NONE.list("keep", List.of("a", "b")),
                Settings.NONE.list("keep", List.of("a", "match", "1", "b")),
                Settings.NONE.text("keep", "a").text("match", "b")))
        .map(Settings::digest)
        .doesNotHaveDuplicates();
  }

  @Test
  void aSearchWithALaterOptionIsNoneOfFormatOne() {
    assertThat(FormatOne.key(identity(Settings.NONE.flag("later", true))))
        .isNotEqualTo(FormatOne.key(identity(Settings.NONE)));
  }

  private static Identity identity(Settings settings) {
    return new Identity(
        "reduce",
        "/a/bug.c",
        Digest.of("x"),
        settings,
        List.of(
            new Identity.OracleFile(Optional.of("ab"), 1, Instant.EPOCH),
            new Identity.OracleFile(Optional.empty(), 2_000_000, Instant.EPOCH)));
  }
}
