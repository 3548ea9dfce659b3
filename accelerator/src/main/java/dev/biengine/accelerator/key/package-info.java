/** Keys for grouping, joining and sorting: packed into as few longs as their domains allow, and numbered by tables. */
@NullMarked
package dev.biengine.accelerator.key;

import org.jspecify.annotations.NullMarked;
