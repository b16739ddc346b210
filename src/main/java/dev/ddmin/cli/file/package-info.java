/** The inputs and outputs that the user names: read, checked or refused. */
@NullMarked
package dev.ddmin.cli.file;

import org.jspecify.annotations.NullMarked;
