/** Guesses which numbers of a text count or measure other parts of it. */
@NullMarked
package dev.ddmin.reduce.count;

import org.jspecify.annotations.NullMarked;
