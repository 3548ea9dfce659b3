/** Sorting: keys become words of longs that sort by radix, and a limit first narrows the rows to those that can matter. */
@NullMarked
package dev.biengine.accelerator.sort;

import org.jspecify.annotations.NullMarked;
