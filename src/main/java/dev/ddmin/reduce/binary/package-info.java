/** Guesses the records of binary data, so that they can go whole. */
@NullMarked
package dev.ddmin.reduce.binary;

import org.jspecify.annotations.NullMarked;
