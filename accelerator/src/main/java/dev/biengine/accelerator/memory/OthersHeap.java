package dev.biengine.accelerator.memory;

/**
 * Estimates how much of the heap the application and the host hold. Not thread-safe.
 *
 * <p>A collection shows only what all hold together. Of that, work in progress has anything from nothing to all that
 * it was granted, and finished work may have left garbage. Within those bounds the estimate stays where it was.
 */
final class OthersHeap {
    private final long size;
    private HeapReading atCollection = new HeapReading(-1, 0, 0, 0);
    private long othersAtCollection;
    private long workAtCollection;
    private long garbage;
    /** Growth of the others can pass for our garbage, so that never counts for more than half of what is free. */
    private long mostGarbage;

    private long grantedSince;
    private long bytes;
    private long certainBytes;

    OthersHeap(long size) {
        this.size = size;
    }

    /** Rather too many: the others' own old garbage counts until it is collected. */
    long bytes() {
        return bytes;
    }

    /** Rather too few: those that a collection of the old generation has found alive. */
    long certainBytes() {
        return certainBytes;
    }

    /**
     * @param work what running work has been granted
     * @param kept what the cache and the histories hold on the heap
     */
    void update(HeapReading reading, long work, long kept) {
        if (reading.collections() != atCollection.collections()) {
            long used = Math.max(0, reading.old() + reading.youngSurvivors() - kept);
            mostGarbage = Math.max(0, size - used - kept) / 2;
            long ours = work + Math.min(garbage, mostGarbage);
            othersAtCollection = Math.min(used, Math.max(used - ours, bytes));
            workAtCollection = used - othersAtCollection;
            garbage = Math.min(garbage, workAtCollection);
            grantedSince = 0;
            atCollection = reading;
        }
        // Large arrays go straight to the old generation.
        long largeArrays = Math.max(0, reading.old() - atCollection.old() - grantedSince);
        bytes = othersAtCollection + Math.max(0, garbage - mostGarbage) + largeArrays;
        certainBytes = Math.min(bytes, Math.max(0, reading.oldSurvivors() + reading.youngSurvivors() - kept));
    }

    void workGranted(long granted) {
        grantedSince += granted;
    }

    void workReleased(long released) {
        garbage = Math.min(garbage + released, workAtCollection);
    }
}
