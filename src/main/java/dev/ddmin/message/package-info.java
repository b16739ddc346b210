/** What every later package says to people: why there is no result, and numbers in words. */
@NullMarked
package dev.ddmin.message;

import org.jspecify.annotations.NullMarked;
