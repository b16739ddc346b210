/** Gets an outcome from a command: scratch directories and the ways to tell a failure. */
@NullMarked
package dev.ddmin.oracle;

import org.jspecify.annotations.NullMarked;
