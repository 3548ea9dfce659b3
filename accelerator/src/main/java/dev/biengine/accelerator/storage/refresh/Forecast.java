package dev.biengine.accelerator.storage.refresh;

import dev.biengine.accelerator.storage.memory.Reservation;
import dev.biengine.accelerator.storage.memory.ReservationFullException;

/** Ends a load that is clearly too large at its first segments, before it has evicted everything else to find that out. */
final class Forecast {
    private static final int MIN_SEGMENTS = 2;
    private static final double MARGIN = 1.5;

    private final Reservation reservation;
    private final long totalRows;
    private int segments;
    private long rows;
    private long bytes;

    Forecast(Reservation reservation, long totalRows) {
        this.reservation = reservation;
        this.totalRows = totalRows;
    }

    /** Notes a loaded segment. Dictionaries are left out, since how they start says little of how they end. */
    synchronized void add(long segmentRows, long chunkBytes) {
        segments++;
        rows += segmentRows;
        bytes += chunkBytes;
        boolean aboutToEvict = reservation.usedBytes() + 2 * chunkBytes > reservation.limit();
        if (aboutToEvict
                && segments >= MIN_SEGMENTS
                && (double) bytes * totalRows > MARGIN * reservation.limit() * rows) {
            throw new ReservationFullException();
        }
    }
}
