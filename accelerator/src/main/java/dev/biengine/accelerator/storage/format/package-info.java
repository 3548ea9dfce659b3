/** How a column's host values become longs. */
@NullMarked
package dev.biengine.accelerator.storage.format;

import org.jspecify.annotations.NullMarked;
