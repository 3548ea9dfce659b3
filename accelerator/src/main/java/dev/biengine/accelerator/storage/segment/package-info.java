/** The cached rows of one state of a table, in segments that states share. */
@NullMarked
package dev.biengine.accelerator.storage.segment;

import org.jspecify.annotations.NullMarked;
