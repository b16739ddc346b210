/** The structure of an input: one tree type, from a grammar or from brackets, and its names. */
@NullMarked
package dev.ddmin.syntax;

import org.jspecify.annotations.NullMarked;
