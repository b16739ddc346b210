/** The heap as text and as SVG, and a repair as a diff. */
@NullMarked
package dev.ddmin.debug.view;

import org.jspecify.annotations.NullMarked;
