/** The reservation, and the ownership of what is held under it. */
@NullMarked
package dev.biengine.accelerator.storage.memory;

import org.jspecify.annotations.NullMarked;
