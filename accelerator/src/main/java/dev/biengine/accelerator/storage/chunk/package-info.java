/** The encodings of one column of one segment, and the kernels that read them. */
@NullMarked
package dev.biengine.accelerator.storage.chunk;

import org.jspecify.annotations.NullMarked;
