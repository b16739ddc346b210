package dev.ddmin.workflow.reduce;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import java.util.List;
import java.util.stream.Stream;

/**
 * A preprocessed source, and the options to compile it with.
 *
 * @param inBuild whether it stands for the user's own command, on the user's own files
 */
record Compilation(Bytes source, List<List<String>> options, boolean inBuild) implements Candidate {
  Compilation with(Bytes other) {
    return new Compilation(other, options, false);
  }

  List<String> words() {
    return options.stream().flatMap(List::stream).toList();
  }

  /** The mark makes the user's own command differ from every other, and be larger. */
  @Override
  public Stream<Bytes> parts() {
    return Stream.of(source, Bytes.utf8(String.join("\0", words()) + (inBuild ? "\0\0" : "")));
  }

  @Override
  public long size() {
    return source.size();
  }
}
