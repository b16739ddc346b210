/** Result files: where they may go, how they are replaced, and the formats of differences. */
@NullMarked
package dev.ddmin.output;

import org.jspecify.annotations.NullMarked;
