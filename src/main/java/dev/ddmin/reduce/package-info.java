/** The searches that reduce a file or a directory. */
@NullMarked
package dev.ddmin.reduce;

import org.jspecify.annotations.NullMarked;
