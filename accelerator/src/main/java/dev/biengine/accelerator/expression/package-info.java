/** Kernels: expressions that compute a batch of longs at a time. They are made for the exact domains of their operands. */
@NullMarked
package dev.biengine.accelerator.expression;

import org.jspecify.annotations.NullMarked;
