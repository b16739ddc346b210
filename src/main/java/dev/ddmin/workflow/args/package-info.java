/** Finds the arguments that cause or prevent a failure. */
@NullMarked
package dev.ddmin.workflow.args;

import org.jspecify.annotations.NullMarked;
