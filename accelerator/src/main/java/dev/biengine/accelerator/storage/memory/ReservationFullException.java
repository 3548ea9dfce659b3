package dev.biengine.accelerator.storage.memory;

/** An allocation does not fit, even with everything evicted that can be. */
public final class ReservationFullException extends RuntimeException {
    public ReservationFullException() {
        super(null, null, false, false);
    }
}
