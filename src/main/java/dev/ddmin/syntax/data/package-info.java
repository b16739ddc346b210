/** Finds the rows and columns of CSV, JSON and SQL in one scan, with no tree. */
@NullMarked
package dev.ddmin.syntax.data;

import org.jspecify.annotations.NullMarked;
