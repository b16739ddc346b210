/** Puts a candidate on disk, in a fresh directory or in a work tree. */
@NullMarked
package dev.ddmin.oracle.workspace;

import org.jspecify.annotations.NullMarked;
