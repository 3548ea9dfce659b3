/** Smart tuning: finds the parts of a plan that the rows of a materialized view can answer. */
@NullMarked
package dev.biengine.plugin.tuning;

import org.jspecify.annotations.NullMarked;
