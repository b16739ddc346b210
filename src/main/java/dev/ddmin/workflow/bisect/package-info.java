/** Finds the commit that brought a failure. */
@NullMarked
package dev.ddmin.workflow.bisect;

import org.jspecify.annotations.NullMarked;
