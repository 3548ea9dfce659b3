/** Chooses the kernels for a plan's expressions, once the domains of their inputs are known. */
@NullMarked
package dev.biengine.accelerator.compile;

import org.jspecify.annotations.NullMarked;
