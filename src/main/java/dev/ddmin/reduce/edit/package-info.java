/** One file for each kind of edit, and the schedule that lists them. */
@NullMarked
package dev.ddmin.reduce.edit;

import org.jspecify.annotations.NullMarked;
