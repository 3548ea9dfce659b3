/** Functions of dates, times and intervals. */
@NullMarked
package dev.biengine.accelerator.function.time;

import org.jspecify.annotations.NullMarked;
