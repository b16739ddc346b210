package dev.ddmin.workflow.locate;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.locate.Forcing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An input, for the program as it is or with one condition forced. */
record Variant(Bytes input, Optional<Forcing> forcing) implements Candidate {
  Variant(Bytes input) {
    this(input, Optional.empty());
  }

  @Override
  public Stream<Bytes> parts() {
    return Stream.of(input);
  }

  @Override
  public long size() {
    return input.size();
  }

  Digest digest() {
    List<String> words = List.of(Digest.of(input).hash(), forcing.map(Variant::name).orElse(""));
    return new Digest(Digest.of(words).hash(), size());
  }

  private static String name(Forcing forced) {
    return forced.line().file() + " " + forced.span().start() + " " + forced.value();
  }
}
