package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ByteTextTest {
  @Property(seed = "1", tries = 300)
  void anyBytesComeBack(@ForAll byte[] bytes) {
    assertThat(ByteText.encode(ByteText.decode(bytes))).isEqualTo(bytes);
  }

  @Test
  void textStaysTextAndAnEscapeInItComesBackToo() {
    assertThat(ByteText.decode("größe".getBytes(UTF_8))).isEqualTo("größe");
    byte[] escape = Character.toString(0x10ffe9).getBytes(UTF_8);
    assertThat(ByteText.encode(ByteText.decode(escape))).isEqualTo(escape);
  }
}
