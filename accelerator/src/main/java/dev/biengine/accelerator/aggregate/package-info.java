/** Grouping and aggregation. Each thread fills its own groups, and these are merged at the end. */
@NullMarked
package dev.biengine.accelerator.aggregate;

import org.jspecify.annotations.NullMarked;
