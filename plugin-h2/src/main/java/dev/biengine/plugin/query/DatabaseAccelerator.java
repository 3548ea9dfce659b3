package dev.biengine.plugin.query;

import dev.biengine.accelerator.plan.WarmUp;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.runtime.Workers;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.plugin.choice.Experience;
import dev.biengine.plugin.materialized.MaterializedViews;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.result.ResultCache;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.Accelerator;
import org.h2.engine.Database;
import org.h2.table.Table;

/** The cache and the workers of one database. */
public final class DatabaseAccelerator implements Accelerator {
    private final Settings settings = Settings.fromSystemProperties();
    private final Workers workers = new Workers(settings);
    private final ColumnCache cache;
    private final TableSnapshots snapshots;
    private final ResultCache results;
    private final MaterializedViews views;
    private final Database database;
    private volatile Experience experience;

    public DatabaseAccelerator(Database database, Reservation reservation) {
        cache = new ColumnCache(settings, workers, reservation.sizeBytes());
        snapshots = new TableSnapshots(cache);
        results = new ResultCache(cache);
        this.database = database;
        experience = new Experience(database, snapshots::residentShare);
        views = new MaterializedViews(database, cache, snapshots, this::newStatement);
        views.followCatalog();
        workers.execute(WarmUp::once);
    }

    /** How much of the reservation is in use. */
    public long usedBytes() {
        return cache.usedBytes();
    }

    TableSnapshots snapshots() {
        return snapshots;
    }

    ResultCache results() {
        return results;
    }

    @Override
    public MaterializedViews views() {
        return views;
    }

    Experience experience() {
        return experience;
    }

    StatementContext newStatement(Cancellation cancellation) {
        return new StatementContext(settings, workers, cancellation);
    }

    @Override
    public void reservationChanged(Reservation reservation) {
        results.clear();
        views.retainOnly(reservation::isEligible);
        snapshots.retainOnly(reservation::isEligible);
        cache.resize(reservation.sizeBytes());
        experience = new Experience(database, snapshots::residentShare);
    }

    @Override
    public void schemaChanged(Reservation reservation) {
        snapshots.retainOnly(reservation::isEligible);
    }

    @Override
    public void warm(Table table) {
        snapshots.warm(table);
    }

    boolean isWarming() {
        return cache.isWarming();
    }

    @Override
    public void close() {
        views.close();
        cache.close();
        workers.close();
    }
}
