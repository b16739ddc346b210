package dev.ddmin.input;

import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Guesses which files of a tree a build has made. A stale one can stand in for its sources. */
public final class BuildProducts {
  // ELF, Mach-O, ar, Java classes, and WebAssembly.
  private static final Pattern COMPILED =
      Pattern.compile("\\x7fELF|\\xcf\\xfa\\xed\\xfe|!<arch>|\\xca\\xfe\\xba\\xbe|\\x00asm");
  private static final int MAGIC_LENGTH = 8;
  private static final Pattern LIBRARY = Pattern.compile(".*\\.(a|so|dylib)(\\.\\d+)*");
  private static final Pattern MAKEFILE = Pattern.compile("(.*/)?(GNUm|[Mm])akefile");
  private static final Pattern MAKE_TARGET = Pattern.compile("(?m)^([\\w./-]+) *:(?!=).*\\R\\t");

  private BuildProducts() {}

  /** The compiled files, and the targets of makefiles. */
  public static Set<String> in(FileTree tree) {
    Set<String> products = new TreeSet<>();
    tree.entries()
        .forEach(
            (path, entry) -> {
              Bytes content = entry.content();
              String head = content.latin1(0, Math.min(MAGIC_LENGTH, content.length()));
              if (COMPILED.matcher(head).lookingAt() || path.endsWith(".pyc")) {
                products.add(path);
              } else if (isMakefile(path)) {
                MAKE_TARGET
                    .matcher(content.latin1())
                    .results()
                    .forEach(
                        rule ->
                            products.add(Path.of(path).resolveSibling(rule.group(1)).toString()));
              }
            });
    products.removeIf(path -> !tree.entries().containsKey(path) || tree.entry(path).isDirectory());
    return products;
  }

  public static boolean isMakefile(String path) {
    return MAKEFILE.matcher(path).matches();
  }

  /** A library may well have come without its sources. */
  public static boolean isLibrary(String path) {
    return LIBRARY.matcher(path).matches();
  }
}
