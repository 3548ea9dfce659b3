/** What a restart costs on a large file. */
@NullMarked
package dev.biengine.benchmarks.restart;

import org.jspecify.annotations.NullMarked;
