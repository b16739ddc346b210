/** What every kind of edit is made of: a parsed source, and moves on it. */
@NullMarked
package dev.ddmin.reduce.move;

import org.jspecify.annotations.NullMarked;
