package dev.biengine.accelerator.memory;

/** What memory is granted for. Each pool has one limit for the whole JVM. */
public enum Pool {
    /** What running statements and loads need until they end. */
    WORK,
    /** Manifests and kept results, which are {@link Softly} held, and the objects around chunks. */
    CACHE_ON_HEAP,
    /** Chunks and dictionaries. */
    CACHE_OFF_HEAP,
    /** Jobs, statistics and what is learnt from them. */
    HISTORY
}
