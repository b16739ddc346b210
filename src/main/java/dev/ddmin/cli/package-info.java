/** The commands: they parse, wire the parts up and map errors to exit statuses. */
@NullMarked
package dev.ddmin.cli;

import org.jspecify.annotations.NullMarked;
