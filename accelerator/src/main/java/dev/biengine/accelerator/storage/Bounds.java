package dev.biengine.accelerator.storage;

/** What holds for the longs of one column of one segment. */
public interface Bounds {
    /** No long that is not NULL is smaller; larger than {@link #max} if all are NULL. */
    long min();

    long max();

    /** False only if no row is NULL. */
    boolean hasNulls();
}
