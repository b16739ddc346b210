/** Finds the files beside the user that the original's run needs, and gives every run a copy. */
@NullMarked
package dev.ddmin.oracle.nearby;

import org.jspecify.annotations.NullMarked;
