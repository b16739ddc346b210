/** The help, the man pages and completion, all from the commands' own options. */
@NullMarked
package dev.ddmin.cli.help;

import org.jspecify.annotations.NullMarked;
