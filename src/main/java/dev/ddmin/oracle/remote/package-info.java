/** Runs on other machines, in shells that the user's {@code ssh} or {@code srun} starts. */
@NullMarked
package dev.ddmin.oracle.remote;

import org.jspecify.annotations.NullMarked;
