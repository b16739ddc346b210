/** A folder for each command, with one function from its request to its result. */
@NullMarked
package dev.ddmin.workflow;

import org.jspecify.annotations.NullMarked;
