package dev.biengine.plugin.query;

import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.state.Accelerator;
import org.h2.engine.Database;

/** The accelerator of one database. It holds nothing yet, as every query runs in H2. */
public final class DatabaseAccelerator implements Accelerator {
    public DatabaseAccelerator(Database database, Reservation reservation) {}

    @Override
    public void reservationChanged(Reservation reservation) {}

    @Override
    public void close() {}
}
