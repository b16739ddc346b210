/** Runs guarded statements on sets of values, which makes a formula of many programs at once. */
@NullMarked
package dev.ddmin.debug.symbolic;

import org.jspecify.annotations.NullMarked;
