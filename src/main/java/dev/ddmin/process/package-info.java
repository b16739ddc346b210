/** Starts a command, bounds its time, memory and output, and kills all that it started. */
@NullMarked
package dev.ddmin.process;

import org.jspecify.annotations.NullMarked;
