/** The searches that reduce a file or a directory. */
@NullMarked
package dev.ddmin.pass;

import org.jspecify.annotations.NullMarked;
