package dev.ddmin.input.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Opens tar archives. */
final class Tar {
  // The library's time to write a name grows with the square of its length.
  private static final int LONGEST_NAME = 1024;

  private Tar() {}

  static Archive open(Bytes file, Quota quota) throws IOException {
    List<TarArchiveEntry> headers = new ArrayList<>();
    List<Archive.Member> members = new ArrayList<>();
    try (TarArchiveInputStream in = new TarArchiveInputStream(file.stream(), UTF_8.name())) {
      for (TarArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        quota.countFile();
        measureHeader(entry, quota);
        headers.add(entry);
        members.add(new Archive.Member(entry.getName(), kind(entry), quota.read(in)));
      }
    }
    return new Archive(members, contents -> pack(headers, contents));
  }

  /** A header may be of any size, and a global one is repeated for each member. */
  private static void measureHeader(TarArchiveEntry entry, Quota quota) throws IOException {
    for (String name :
        List.of(entry.getName(), entry.getLinkName(), entry.getUserName(), entry.getGroupName())) {
      if (name.length() > LONGEST_NAME) {
        throw new IOException("it has a name of more than 1,024 characters");
      }
    }
    for (Map.Entry<String, String> field : entry.getExtraPaxHeaders().entrySet()) {
      quota.take((long) field.getKey().length() + field.getValue().length());
    }
  }

  private static Kind kind(TarArchiveEntry entry) {
    if (entry.isDirectory()) {
      return Kind.DIRECTORY;
    }
    boolean special =
        entry.isLink()
            || entry.isSymbolicLink()
            || entry.isFIFO()
            || entry.isBlockDevice()
            || entry.isCharacterDevice();
    return special ? Kind.LINK : Kind.FILE;
  }

  private static Bytes pack(List<TarArchiveEntry> headers, SortedMap<Integer, Bytes> contents)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(file, UTF_8.name())) {
      out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      out.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      for (Map.Entry<Integer, Bytes> member : contents.entrySet()) {
        out.putArchiveEntry(like(headers.get(member.getKey()), member.getValue().length()));
        member.getValue().writeTo(out);
        out.closeArchiveEntry();
      }
    }
    return Bytes.wrap(file.toByteArray());
  }

  private static TarArchiveEntry like(TarArchiveEntry old, int size) {
    byte type = old.isSparse() ? TarConstants.LF_NORMAL : old.getLinkFlag();
    TarArchiveEntry entry = new TarArchiveEntry(old.getName(), type, true);
    entry.setSize(size);
    entry.setMode(old.getMode());
    // A fraction of a second would cost each member two more blocks.
    entry.setModTime(
        FileTime.from(old.getLastModifiedTime().to(TimeUnit.SECONDS), TimeUnit.SECONDS));
    entry.setUserId(old.getLongUserId());
    entry.setGroupId(old.getLongGroupId());
    entry.setUserName(old.getUserName());
    entry.setGroupName(old.getGroupName());
    entry.setLinkName(old.getLinkName());
    entry.setDevMajor(old.getDevMajor());
    entry.setDevMinor(old.getDevMinor());
    if (!old.isSparse()) {
      old.getExtraPaxHeaders().forEach(entry::addPaxHeader);
    }
    return entry;
  }
}
