package dev.ddmin.process;

import java.nio.file.Path;
import java.util.List;

/**
 * What to start. It inherits the user's environment.
 *
 * @param temp its {@code TMPDIR}
 * @param input the file that is its standard input
 */
public record Command(List<String> words, Path directory, Path temp, Path input) {}
