/** Strings of bytes, in batches. */
@NullMarked
package dev.biengine.accelerator.bytes;

import org.jspecify.annotations.NullMarked;
