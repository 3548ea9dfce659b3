/** The reservation, and the table that stores it. */
@NullMarked
package dev.biengine.plugin.reservation;

import org.jspecify.annotations.NullMarked;
