/** What outlives a command: journals, their names, and their earlier formats. */
@NullMarked
package dev.ddmin.store;

import org.jspecify.annotations.NullMarked;
