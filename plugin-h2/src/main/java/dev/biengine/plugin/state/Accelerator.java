package dev.biengine.plugin.state;

import dev.biengine.plugin.job.LimitsMet;
import dev.biengine.plugin.reservation.Reservation;
import java.util.List;
import org.h2.table.Table;

/**
 * What a database holds while its reservation is larger than zero: the cache and the plans.
 *
 * <p>Calls come one at a time, on any session's thread, perhaps with H2's own locks held and while other sessions run
 * queries. They must not run SQL or wait for a statement to end.
 */
public interface Accelerator {
    /**
     * The first call.
     *
     * @param reopened whether the reservation was there when the database was opened
     */
    void start(boolean reopened);

    /** The size, which is still larger than zero, or the preferred list has changed. */
    void reservationChanged(Reservation reservation);

    /** Some table may have been dropped, replaced or renamed. */
    void schemaChanged(Reservation reservation);

    /**
     * The last call: the size is zero, the reservation's table was dropped, or the database is about to close its store,
     * in an orderly way or not. A later reservation gets a new accelerator.
     */
    void close();

    /** Starts to load a table's columns, as far as they fit without evicting anything. Calls may overlap. */
    void warm(Table table);

    /** Table by table. Calls may overlap. */
    List<CachedColumn> cachedColumns();

    /** What kept results and materialized views take of the reservation. Calls may overlap. */
    long derivedBytes();

    /** Calls may overlap. */
    LimitsMet limitsMet();

    /** Unlike the other methods, its own may run queries. */
    ViewContents views();
}
