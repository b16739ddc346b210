package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;

/**
 * What an archive holds, in its order.
 *
 * @param packer makes an archive of the members at some positions, with these contents
 */
record Archive(List<Member> members, IOFunction<SortedMap<Integer, Bytes>, Bytes> packer) {
  /** Whatever is neither a file nor a directory counts as a link, which stays or goes whole. */
  record Member(String name, FileTree.Kind kind, Bytes content) {}

  /** The library reads headers that it refuses to write, which must not show in mid-search. */
  void requireWritable() throws IOException {
    SortedMap<Integer, Bytes> emptied = new TreeMap<>();
    IntStream.range(0, members.size()).forEach(i -> emptied.put(i, Bytes.EMPTY));
    packer.apply(emptied);
  }
}
