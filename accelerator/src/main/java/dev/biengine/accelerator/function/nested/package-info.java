/** Functions that look into JSON, arrays and rows. */
@NullMarked
package dev.biengine.accelerator.function.nested;

import org.jspecify.annotations.NullMarked;
