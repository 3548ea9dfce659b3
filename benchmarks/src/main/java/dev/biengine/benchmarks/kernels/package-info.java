/** JMH benchmarks of the innermost loops. */
@NullMarked
package dev.biengine.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
