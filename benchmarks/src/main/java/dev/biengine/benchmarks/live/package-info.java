/** What BI Engine costs a live application: look-ups, writes, a cold cache and reports between writes. */
@NullMarked
package dev.biengine.benchmarks.live;

import org.jspecify.annotations.NullMarked;
