/** A C program as guarded statements, and changes to its text. */
@NullMarked
package dev.ddmin.debug.program;

import org.jspecify.annotations.NullMarked;
