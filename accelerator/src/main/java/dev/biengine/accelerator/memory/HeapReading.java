package dev.biengine.accelerator.memory;

/**
 * What the JVM says of its heap, without collecting it.
 *
 * @param collections how many there have been
 * @param old what the old generation holds now, garbage included
 * @param youngSurvivors what the latest collection left in the young one
 * @param oldSurvivors what the latest collection of the old generation left there
 */
public record HeapReading(long collections, long old, long youngSurvivors, long oldSurvivors) {}
