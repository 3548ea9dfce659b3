/** Gets the columns that a statement wants: from the cache, into it, or past it where they do not fit. */
@NullMarked
package dev.biengine.accelerator.storage.load;

import org.jspecify.annotations.NullMarked;
