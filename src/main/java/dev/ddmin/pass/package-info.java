/** The searches over inputs: they reduce a file or a directory, or isolate a difference. */
@NullMarked
package dev.ddmin.pass;

import org.jspecify.annotations.NullMarked;
