/** A class for each command: its flags, and the request that they make. */
@NullMarked
package dev.ddmin.cli.command;

import org.jspecify.annotations.NullMarked;
