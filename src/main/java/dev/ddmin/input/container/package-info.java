/** Compressed files and archives, opened and packed again in memory alone. */
@NullMarked
package dev.ddmin.input.container;

import org.jspecify.annotations.NullMarked;
