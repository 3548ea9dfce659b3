/** What goes on beside the queries while there is a reservation: warm starts, statistics and metrics. */
@NullMarked
package dev.biengine.plugin.monitor;

import org.jspecify.annotations.NullMarked;
