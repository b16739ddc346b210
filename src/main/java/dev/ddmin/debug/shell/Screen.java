package dev.ddmin.debug.shell;

import java.util.function.Consumer;
import java.util.function.IntSupplier;

/**
 * Where the shell's words go, a line or several at a time.
 *
 * @param width of the window, in characters
 */
public record Screen(Consumer<String> out, Consumer<String> errors, IntSupplier width) {}
