package dev.biengine.accelerator.storage.memory;

import java.util.concurrent.atomic.AtomicLong;

/** The share of the reservation that a structure on the heap takes. */
public final class HeapCharge implements AutoCloseable {
    private final Reservation reservation;
    private final AtomicLong bytes = new AtomicLong();

    public HeapCharge(Reservation reservation) {
        this.reservation = reservation;
    }

    public long bytes() {
        return bytes.get();
    }

    /** Sets the charge, or throws {@link ReservationFullException}. One thread at a time may call this. */
    public void resize(long newBytes) {
        long missing = newBytes - bytes.get();
        if (missing > 0) {
            reservation.chargeHeap(missing);
            bytes.addAndGet(missing);
        } else {
            long before = bytes.getAndUpdate(charged -> Math.min(charged, newBytes));
            reservation.releaseHeap(Math.max(0, before - newBytes));
        }
    }

    /** Takes over the whole charge of a structure that this one replaces. */
    public void takeFrom(HeapCharge other) {
        bytes.addAndGet(other.bytes.getAndSet(0));
    }

    @Override
    public void close() {
        resize(0);
    }
}
