/** Result files and directories, which are replaced atomically. */
@NullMarked
package dev.ddmin.report.file;

import org.jspecify.annotations.NullMarked;
