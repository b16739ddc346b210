/** What every command does around its search: wiring, checks and the closing words. */
@NullMarked
package dev.ddmin.cli.session;

import org.jspecify.annotations.NullMarked;
