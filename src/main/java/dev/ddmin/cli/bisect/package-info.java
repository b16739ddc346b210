/** {@code ddmin bisect}. */
@NullMarked
package dev.ddmin.cli.bisect;

import org.jspecify.annotations.NullMarked;
