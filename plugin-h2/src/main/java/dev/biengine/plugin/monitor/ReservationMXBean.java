package dev.biengine.plugin.monitor;

import java.util.Map;

/** One database's reservation, as JMX shows it under {@code dev.biengine:type=Reservation,database="…"}. */
public interface ReservationMXBean {
    /** The size in effect, which is less than was set if the machine cannot hold that. */
    long getTotalBytes();

    long getUsedBytes();

    /** Columns, dictionaries and manifest, by {@code SCHEMA.TABLE}. */
    Map<String, Long> getTableBytes();

    /** Queries in the mode FULL_QUERY. This and the next four count from the opening of the database. */
    long getFullQueries();

    long getFullInputQueries();

    long getPartialInputQueries();

    long getDisabledQueries();

    /** Queries that were answered with an earlier result. */
    long getResultCacheHits();

    /** Chunks that had to make room. */
    long getEvictions();

    /** How many queries have been short of memory, by the limit: RESERVATION, HEAP or MACHINE. */
    Map<String, Long> getLimitsMet();

    /** What all databases of the JVM hold together, by pool. */
    Map<String, Long> getJvmUsedBytes();

    /** What they may hold, as the heap is now. */
    Map<String, Long> getJvmLimitBytes();

    /** How often a cached table was brought up to date. */
    long getRefreshes();

    /** Whether columns are loading in the background, or waiting to. */
    boolean isWarming();
}
