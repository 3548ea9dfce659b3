/** Arithmetic, rounding and mathematical functions. */
@NullMarked
package dev.biengine.accelerator.function.number;

import org.jspecify.annotations.NullMarked;
