package dev.biengine.accelerator.key;

/** Finds the numbers of keys. Safe for many threads once it is filled. */
public interface KeyLookup {
    int ABSENT = -1;

    /** The keys' numbers lie from zero up to this. */
    int size();

    /**
     * Finds each row's number, or {@link #ABSENT}.
     *
     * @param words one array for each word of the key; any longs are allowed
     */
    void find(long[][] words, int count, long[] numbers);
}
