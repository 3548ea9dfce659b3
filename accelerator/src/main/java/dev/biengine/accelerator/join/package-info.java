/** Joins. One side is stored and indexed; the other side's pipeline looks its rows up, and filters its scan by their keys. */
@NullMarked
package dev.biengine.accelerator.join;

import org.jspecify.annotations.NullMarked;
