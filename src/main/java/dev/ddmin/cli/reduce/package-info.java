/** {@code ddmin reduce}, for one file or many. */
@NullMarked
package dev.ddmin.cli.reduce;

import org.jspecify.annotations.NullMarked;
