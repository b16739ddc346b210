/** One file for each kind of edit, and the register of their names. */
@NullMarked
package dev.ddmin.reduce.edit;

import org.jspecify.annotations.NullMarked;
