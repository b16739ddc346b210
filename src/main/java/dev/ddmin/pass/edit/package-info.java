/** One file for each kind of edit, and the schedule that lists them. */
@NullMarked
package dev.ddmin.pass.edit;

import org.jspecify.annotations.NullMarked;
