/** Revisions and their files, read through the user's {@code git}. */
@NullMarked
package dev.ddmin.git;

import org.jspecify.annotations.NullMarked;
