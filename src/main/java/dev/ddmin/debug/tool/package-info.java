/** The user's compiler, gdb and z3, as child processes. */
@NullMarked
package dev.ddmin.debug.tool;

import org.jspecify.annotations.NullMarked;
