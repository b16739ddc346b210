package dev.ddmin.oracle.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class ChannelTest {
  private static final String TOKEN = "@ab!";

  @Property(tries = 300, seed = "1")
  void outputThatResemblesTheTokenSurvivesAnyCutIntoReads(
      @ForAll @Chars({'@', 'a', 'b', '\n', '\0'}) @StringLength(max = 12) String before,
      @ForAll @Chars({'@', 'a', 'b', '\n', '\0'}) @StringLength(max = 12) String after,
      @ForAll @IntRange(min = 1, max = 9) int step) {
    String stream =
        String.join(TOKEN, "Welcome", "begin\n" + before, "exit status 3\n" + after, "end\nBye");
    List<String> replies = new ArrayList<>();
    Channel channel = new Channel(TOKEN, reply -> replies.add(reply.word() + ":" + reply.rest()));
    channel.drain(
        new ByteArrayInputStream(stream.getBytes(US_ASCII)) {
          @Override
          public synchronized int read(byte[] target, int offset, int length) {
            return super.read(target, offset, Math.min(length, step));
          }
        });
    assertThat(replies).containsExactly("begin:", "exit:status 3", "end:");
    assertThat(channel.output().text()).isEqualTo(before + after);
    assertThat(channel.latestText()).isEqualTo("WelcomeBye");
  }
}
