/** Table-wide, append-only dictionaries. */
@NullMarked
package dev.biengine.accelerator.storage.dictionary;

import org.jspecify.annotations.NullMarked;
