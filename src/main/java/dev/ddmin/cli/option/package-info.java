/** The options that several commands share, and their values. */
@NullMarked
package dev.ddmin.cli.option;

import org.jspecify.annotations.NullMarked;
