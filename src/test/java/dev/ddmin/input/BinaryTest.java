package dev.ddmin.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BinaryTest {
  private static final String TEXT = "some text\n".repeat(10);

  @Test
  void oneNulMakesNoRecords() {
    Bytes log = Bytes.utf8(TEXT + "\0");
    assertThat(Binary.hasNul(log)).isTrue();
    assertThat(Binary.isUnreadable(log)).isTrue();
    assertThat(Binary.isPlainText(log)).isFalse();
    assertThat(Binary.isDenseInControls(log)).isFalse();
  }

  @Test
  void recordsNeedNoNulAndMayBeReadable() {
    Bytes records = Bytes.utf8("\5hello\5world");
    assertThat(Binary.isDenseInControls(records)).isTrue();
    assertThat(Binary.hasNul(records)).isFalse();
    assertThat(Binary.isUnreadable(records)).isFalse();
  }

  @Test
  void strayBytesAreReadableWhileTheyAreFew() {
    Bytes latin1 = Bytes.ofLatin1(TEXT + "\351");
    assertThat(Binary.isPlainText(latin1)).isFalse();
    assertThat(Binary.isUnreadable(latin1)).isFalse();
    assertThat(Binary.isUnreadable(Bytes.ofLatin1("a\351\351"))).isTrue();
    assertThat(Binary.isPlainText(Bytes.utf8("a\351\351"))).isTrue();
  }

  @Test
  void aNulCountsOnlyAsFarAsGitLooks() {
    assertThat(Binary.hasNul(Bytes.utf8("x".repeat(7999) + "\0"))).isTrue();
    assertThat(Binary.hasNul(Bytes.utf8("x".repeat(8000) + "\0"))).isFalse();
  }
}
