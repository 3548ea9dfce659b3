/** What materialized views, the result cache and the pruning of segments save. */
@NullMarked
package dev.biengine.benchmarks.reuse;

import org.jspecify.annotations.NullMarked;
