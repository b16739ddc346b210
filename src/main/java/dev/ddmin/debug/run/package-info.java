/** The real program, built with a hook in each statement and run under gdb. */
@NullMarked
package dev.ddmin.debug.run;

import org.jspecify.annotations.NullMarked;
