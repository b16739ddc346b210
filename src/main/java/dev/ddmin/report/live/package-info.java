/** The lines of progress that are redrawn in place on a terminal. */
@NullMarked
package dev.ddmin.report.live;

import org.jspecify.annotations.NullMarked;
