/** Threads, cancellation and settings, shared by loading and execution. */
@NullMarked
package dev.biengine.accelerator.runtime;

import org.jspecify.annotations.NullMarked;
