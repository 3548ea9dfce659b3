package dev.biengine.plugin.reservation;

import java.time.Instant;

/**
 * One entry in the reservation's history.
 *
 * @param number counts from 1; the highest holds the current reservation
 */
public record CapacityChange(long number, Instant time, String user, Reservation reservation) {}
