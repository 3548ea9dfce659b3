package dev.biengine.accelerator.value;

/** The seconds, or the months, in the first and the last field of an interval type. */
public record IntervalUnits(long leading, long trailing) {}
