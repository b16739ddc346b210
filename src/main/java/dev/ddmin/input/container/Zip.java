package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** Opens zip archives, and so jars, wheels and office documents. */
final class Zip {
  private static final Set<Integer> ZSTANDARD = Set.of(20, 93);

  private Zip() {}

  static Archive open(Bytes file, Quota quota) throws IOException {
    List<ZipArchiveEntry> headers;
    List<Archive.Member> members = new ArrayList<>();
    try (ZipFile zip =
        ZipFile.builder()
            .setSeekableByteChannel(new SeekableInMemoryByteChannel(file.stream().readAllBytes()))
            .get()) {
      headers = Collections.list(zip.getEntries());
      for (ZipArchiveEntry entry : headers) {
        quota.countFile();
        // Zstandard would take a native library.
        if (ZSTANDARD.contains(entry.getMethod())) {
          throw new IOException(entry.getName() + " is compressed with Zstandard");
        }
        Kind kind =
            entry.isDirectory() ? Kind.DIRECTORY : entry.isUnixSymlink() ? Kind.LINK : Kind.FILE;
        try (InputStream in = zip.getInputStream(entry)) {
          members.add(new Archive.Member(entry.getName(), kind, quota.read(in)));
        }
      }
    }
    return new Archive(members, contents -> pack(headers, contents));
  }

  private static Bytes pack(List<ZipArchiveEntry> headers, SortedMap<Integer, Bytes> contents)
      throws IOException {
    // With a channel, sizes go before the data, where readers of streams need them.
    SeekableInMemoryByteChannel file = new SeekableInMemoryByteChannel();
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(file)) {
      for (Map.Entry<Integer, Bytes> member : contents.entrySet()) {
        out.putArchiveEntry(like(headers.get(member.getKey()), member.getValue().length()));
        member.getValue().writeTo(out);
        out.closeArchiveEntry();
      }
      out.finish();
      return Bytes.wrap(Arrays.copyOf(file.array(), Math.toIntExact(file.size())));
    }
  }

  private static ZipArchiveEntry like(ZipArchiveEntry old, int size) {
    ZipArchiveEntry entry = new ZipArchiveEntry(old.getName());
    entry.setSize(size);
    entry.setMethod(old.getMethod() == ZipEntry.STORED ? ZipEntry.STORED : ZipEntry.DEFLATED);
    entry.setTime(old.getTime());
    entry.setComment(old.getComment());
    if (old.getPlatform() == ZipArchiveEntry.PLATFORM_UNIX) {
      entry.setUnixMode(old.getUnixMode());
    }
    entry.setExternalAttributes(old.getExternalAttributes());
    return entry;
  }
}
