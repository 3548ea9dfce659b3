/**
 * Follows the host's decimal arithmetic in floating point, with a bound on the error. That settles most rows of a
 * comparison, a rounding or an extreme, and the host computes only the others.
 */
@NullMarked
package dev.biengine.accelerator.estimate;

import org.jspecify.annotations.NullMarked;
