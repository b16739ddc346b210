/** Shrinks a file or a tree. */
@NullMarked
package dev.ddmin.workflow.reduce;

import org.jspecify.annotations.NullMarked;
