/** The bug report of {@code --report}, as Markdown or as a page. */
@NullMarked
package dev.ddmin.report.bug;

import org.jspecify.annotations.NullMarked;
