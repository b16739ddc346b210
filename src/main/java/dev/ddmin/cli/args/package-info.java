/** {@code ddmin args}. */
@NullMarked
package dev.ddmin.cli.args;

import org.jspecify.annotations.NullMarked;
