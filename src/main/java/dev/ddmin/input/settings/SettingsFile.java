package dev.ddmin.input.settings;

import dev.ddmin.input.Bytes;
import java.util.List;
import java.util.stream.Stream;

/** A file that has been taken apart into its entries. */
public final class SettingsFile {
  private static final int LARGEST = 8 << 20;
  private static final int DEEPEST = 200;

  final Format format;
  final Bytes bytes;
  final Entry root;
  private final List<Entry> entries;

  private SettingsFile(Format format, Bytes bytes, Entry root, List<Entry> entries) {
    this.format = format;
    this.bytes = bytes;
    this.root = root;
    this.entries = entries;
  }

  public static SettingsFile read(Format format, Bytes bytes) throws Unreadable {
    if (bytes.length() > LARGEST) {
      throw new Unreadable("it is over the limit of 8 MiB");
    }
    Entry root = format.read(new Source(bytes));
    List<Entry> entries = root.subtree();
    if (entries.get(entries.size() - 1).depth > DEEPEST) {
      throw new Unreadable("it is nested over " + DEEPEST + " deep");
    }
    Layout.find(entries);
    return new SettingsFile(format, bytes, root, entries);
  }

  /** The values of a file that hold no others, as they are written, if it is a settings file. */
  public static Stream<String> valuesIn(String name, Bytes bytes) {
    try {
      return read(Format.of(name).orElse(Format.JSON), bytes)
          .scalars()
          .map(entry -> entry.source.shown(entry.value()));
    } catch (Unreadable e) {
      return Stream.empty();
    }
  }

  /** Each value that holds no others, after the last word of its key. */
  Stream<String> values() {
    return scalars()
        .map(entry -> entry.key.substring(entry.key.lastIndexOf('.') + 1) + "=" + entry.value());
  }

  private Stream<Entry> scalars() {
    return entries.stream().filter(entry -> entry.style == Entry.Style.SCALAR);
  }
}
