/** The edits of SMT-LIB, which know the sorts of terms. */
@NullMarked
package dev.ddmin.reduce.smtlib;

import org.jspecify.annotations.NullMarked;
