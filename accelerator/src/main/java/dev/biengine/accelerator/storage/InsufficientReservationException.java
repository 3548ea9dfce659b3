package dev.biengine.accelerator.storage;

/** The columns that a query needs do not fit in the reservation. The message names the table and holds no data. */
public final class InsufficientReservationException extends RuntimeException {
    public InsufficientReservationException(String message) {
        super(message, null, false, false);
    }
}
