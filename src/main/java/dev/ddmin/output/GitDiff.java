package dev.ddmin.output;

import dev.ddmin.core.Difference;
import dev.ddmin.git.Blobs;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import dev.ddmin.input.Patch;
import dev.ddmin.input.TreeDiff.Effect;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;

/** Writes a patch in git's format, for {@code git apply}. */
public final class GitDiff {
  private static final String BASE_85 =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
  private static final int BYTES_PER_LINE = 52;
  private static final int SHORT_ID = 12;

  // One char for each byte.
  private final StringBuilder out = new StringBuilder();
  private final String hash;

  private GitDiff(String hash) {
    this.hash = hash;
  }

  /**
   * The patch, exact to the byte.
   *
   * @param hash what names the repository's objects, SHA-1 or SHA-256
   */
  public static Bytes of(Patch patch, String hash) throws IOException {
    GitDiff diff = new GitDiff(hash);
    // Git skips what comes before the first file.
    notes(patch).forEach(note -> diff.out.append("# " + note + "\n"));
    for (Effect effect : patch.effects()) {
      if (effect.latest().entry().isDirectory()) {
        continue;
      }
      Optional<Version> old = effect.before();
      Optional<Version> fresh = effect.after();
      if (old.isPresent() && fresh.isPresent() && isLink(old.get()) != isLink(fresh.get())) {
        diff.append(old, Optional.empty());
        diff.append(Optional.empty(), fresh);
      } else {
        diff.append(old, fresh);
      }
    }
    return Bytes.ofLatin1(diff.out.toString());
  }

  /** The changes that git's format cannot carry, in words. */
  public static List<String> notes(Patch patch) {
    List<String> notes = new ArrayList<>();
    for (Effect effect : patch.effects()) {
      Entry entry = effect.latest().entry();
      String path = quote(effect.latest().path());
      String mode = String.format("mode %03o", entry.mode());
      Optional<Entry> old =
          effect.before().map(Version::entry).filter(e -> e.kind() == entry.kind());
      if (entry.isDirectory()) {
        notes.add(
            effect.after().isEmpty()
                ? "deleted directory " + path
                : (old.isEmpty() ? "new directory " : "directory ") + path + " with " + mode);
      } else if (needsMode(old, entry)) {
        notes.add("file " + path + " with " + mode);
      }
    }
    return notes;
  }

  private static boolean needsMode(Optional<Entry> old, Entry fresh) {
    boolean gitSetsIt = old.isEmpty() || old.get().plainMode() != fresh.plainMode();
    return fresh.mode() != (gitSetsIt ? fresh.plainMode() : old.orElseThrow().mode());
  }

  private void append(Optional<Version> old, Optional<Version> fresh) throws IOException {
    Version from = old.or(() -> fresh).orElseThrow();
    Version to = fresh.orElse(from);
    String a = quote("a/" + from.path());
    String b = quote("b/" + to.path());
    if (old.isPresent() && fresh.isPresent() && looksAlike(from, to)) {
      return;
    }
    out.append("diff --git " + a + " " + b + "\n");
    if (old.isEmpty() || fresh.isEmpty()) {
      out.append((old.isEmpty() ? "new" : "deleted") + " file mode " + mode(from) + "\n");
    } else if (!mode(from).equals(mode(to))) {
      out.append("old mode " + mode(from) + "\nnew mode " + mode(to) + "\n");
    }
    if (!from.path().equals(to.path())) {
      out.append("rename from " + quote(from.path()) + "\nrename to " + quote(to.path()) + "\n");
    }
    if (content(old).equals(content(fresh))) {
      return;
    }
    boolean isBinary = !isLink(from) && !(from.isText() && to.isText());
    // With these names git can merge a patch that no longer fits.
    int digits = isBinary ? id(old).length() : SHORT_ID;
    out.append("index " + id(old).substring(0, digits) + ".." + id(fresh).substring(0, digits));
    boolean keepsMode = old.isPresent() && fresh.isPresent() && mode(from).equals(mode(to));
    out.append((keepsMode ? " " + mode(to) : "") + "\n");
    if (isBinary) {
      out.append("GIT binary patch\n");
      appendLiteral(content(fresh));
      appendLiteral(content(old));
    } else {
      out.append("--- " + (old.isPresent() ? a : "/dev/null") + "\n");
      out.append("+++ " + (fresh.isPresent() ? b : "/dev/null") + "\n");
      out.append(Diff.sections(new Difference<>(content(old), content(fresh))));
    }
  }

  private void appendLiteral(Bytes content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream deflater = new DeflaterOutputStream(packed)) {
      content.writeTo(deflater);
    }
    ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(packed.toByteArray(), packed.size() + 3));
    out.append("literal " + content.length() + "\n");
    for (int left = packed.size(); left > 0; left -= BYTES_PER_LINE) {
      int length = Math.min(left, BYTES_PER_LINE);
      out.append((char) (length <= 26 ? 'A' + length - 1 : 'a' + length - 27));
      for (int i = 0; i < length; i += Integer.BYTES) {
        long word = Integer.toUnsignedLong(padded.getInt());
        for (int place = 85 * 85 * 85 * 85; place > 0; place /= 85) {
          out.append(BASE_85.charAt((int) (word / place % 85)));
        }
      }
      out.append('\n');
    }
    out.append('\n');
  }

  private String id(Optional<Version> version) {
    String id = Blobs.id(content(version), hash);
    return version.isPresent() ? id : "0".repeat(id.length());
  }

  private static String quote(String path) {
    Bytes bytes = Bytes.utf8(path);
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < bytes.length(); i++) {
      int c = bytes.at(i);
      boolean plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
      escaped.append(plain ? Character.toString(c) : String.format("\\%03o", c));
    }
    return path.contentEquals(escaped) && !path.contains(" ") ? path : "\"" + escaped + "\"";
  }

  private static String mode(Version version) {
    return isLink(version) ? "120000" : version.isExecutable() ? "100755" : "100644";
  }

  private static boolean looksAlike(Version a, Version b) {
    return a.path().equals(b.path())
        && mode(a).equals(mode(b))
        && a.entry().content().equals(b.entry().content());
  }

  private static boolean isLink(Version version) {
    return version.entry().kind() == Kind.LINK;
  }

  private static Bytes content(Optional<Version> version) {
    return version.map(v -> v.entry().content()).orElse(Bytes.EMPTY);
  }
}
