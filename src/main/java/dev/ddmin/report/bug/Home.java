package dev.ddmin.report.bug;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Bytes;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the user's home directory as {@code ~}, for a report is meant for strangers. */
final class Home {
  private final Pattern pattern;

  /** It may go by several paths. */
  Home(List<String> paths) {
    String any =
        paths.stream()
            .map(path -> path.replaceFirst("/+$", ""))
            .filter(path -> path.startsWith("/"))
            .sorted(Comparator.comparing(String::length).reversed())
            .map(path -> "|" + Pattern.quote(Bytes.utf8(path).latin1()))
            .collect(joining());
    // Neither /rootfs nor /mnt/root is /root, but -I/root is.
    pattern = Pattern.compile("(?=/)(?<!/[\\w.-]{1,64})(?:(?!)" + any + ")(?!\\.?[\\w-])");
  }

  Bytes hide(Bytes bytes) {
    return Bytes.ofLatin1(pattern.matcher(bytes.latin1()).replaceAll("~"));
  }

  String hide(String text) {
    return hide(Bytes.utf8(text)).toString();
  }
}
