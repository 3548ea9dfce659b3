/** Reads the host's pages into segments: those that changed, and columns that are missing. */
@NullMarked
package dev.biengine.accelerator.storage.refresh;

import org.jspecify.annotations.NullMarked;
