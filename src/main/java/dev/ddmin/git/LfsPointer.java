package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Git LFS commits in place of a file. Its object is read directly, so none is downloaded. */
record LfsPointer(String id, long size) {
  private static final int LONGEST = 1024;
  private static final Pattern FORM =
      Pattern.compile("version https://git-lfs\\S+\noid sha256:([0-9a-f]{64})\nsize (\\d{1,18})\n");

  static Optional<LfsPointer> parse(Bytes content) {
    Matcher form = FORM.matcher(content.length() > LONGEST ? "" : content.toString());
    return form.matches()
        ? Optional.of(new LfsPointer(form.group(1), Long.parseLong(form.group(2))))
        : Optional.empty();
  }

  /** The file with the content, if it has been fetched. */
  Optional<Path> object(Store store) {
    Path objects =
        store.directory.resolve(store.setting("lfs.storage").orElse("lfs")).resolve("objects");
    return Optional.of(objects.resolve(id.substring(0, 2)).resolve(id.substring(2, 4)).resolve(id))
        .filter(file -> Files.isRegularFile(file) && file.toFile().length() == size);
  }
}
