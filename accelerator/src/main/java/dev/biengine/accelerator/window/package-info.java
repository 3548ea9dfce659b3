/** Window functions, over rows that are stored and sorted once for each window. */
@NullMarked
package dev.biengine.accelerator.window;

import org.jspecify.annotations.NullMarked;
