/** From C source to guarded statements. */
@NullMarked
package dev.ddmin.debug.translate;

import org.jspecify.annotations.NullMarked;
