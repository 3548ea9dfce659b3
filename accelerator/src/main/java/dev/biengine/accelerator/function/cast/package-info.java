/** Conversions between types. */
@NullMarked
package dev.biengine.accelerator.function.cast;

import org.jspecify.annotations.NullMarked;
