/** What databases cost while nobody uses them. */
@NullMarked
package dev.biengine.benchmarks.idle;

import org.jspecify.annotations.NullMarked;
