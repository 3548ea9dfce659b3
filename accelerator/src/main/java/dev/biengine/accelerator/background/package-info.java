/** The threads that all databases share for work that no statement waits for. */
@NullMarked
package dev.biengine.accelerator.background;

import org.jspecify.annotations.NullMarked;
