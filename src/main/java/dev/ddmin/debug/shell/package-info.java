/** The commands of the debugger. */
@NullMarked
package dev.ddmin.debug.shell;

import org.jspecify.annotations.NullMarked;
