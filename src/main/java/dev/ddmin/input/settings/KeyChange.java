package dev.ddmin.input.settings;

import org.jspecify.annotations.Nullable;

/**
 * How a key differs between two files. Each value is as it is written, or null where the key is
 * absent. If the two are equal, the key has only moved.
 */
public record KeyChange(String path, @Nullable String passing, @Nullable String failing) {}
