package dev.biengine.plugin.query;

import dev.biengine.accelerator.plan.WarmUp;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.runtime.Workers;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.plugin.choice.Experience;
import dev.biengine.plugin.materialized.MaterializedViews;
import dev.biengine.plugin.monitor.Monitor;
import dev.biengine.plugin.reservation.Reservation;
import dev.biengine.plugin.result.ResultCache;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.state.Accelerator;
import dev.biengine.plugin.state.CachedColumn;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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
    private final Monitor monitor;

    private volatile Experience experience;

    public DatabaseAccelerator(Database database, Reservation reservation) {
        cache = new ColumnCache(settings, workers, reservation.sizeBytes());
        snapshots = new TableSnapshots(cache, this::noteUse);
        monitor = new Monitor(database, reservation, cache, snapshots);
        results = new ResultCache(cache);

        experience = new Experience(snapshots::residentShare);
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

    /** Notes the columns of a query that H2 runs for want of room or of a preferred table. */
    void noteWanted(Map<Table, List<String>> columns) {
        columns.forEach((table, names) -> monitor.used(
                table, names.stream().collect(Collectors.toMap(name -> name, name -> ColumnDemand.UNMEASURED))));
    }

    @Override
    public void start(boolean reopened) {
        monitor.start(reopened);
    }

    @Override
    public void reservationChanged(Reservation reservation) {
        monitor.reservationChanged(reservation);
        results.clear();
        views.retainOnly(reservation::isEligible);
        snapshots.retainOnly(reservation::isEligible);
        cache.resize(reservation.sizeBytes());
        experience = new Experience(snapshots::residentShare);
    }

    @Override
    public void schemaChanged(Reservation reservation) {
        experience.schemaChanged();
        snapshots.retainOnly(reservation::isEligible);
    }

    @Override
    public void warm(Table table) {
        snapshots.warm(table);
    }

    @Override
    public List<CachedColumn> cachedColumns() {
        return snapshots.cachedColumns();
    }

    @Override
    public long derivedBytes() {
        return Math.max(
                0,
                cache.usedBytes()
                        - snapshots.bytesByTable().values().stream()
                                .mapToLong(Long::longValue)
                                .sum());
    }

    /** Whether columns are loading in the background, or waiting to. */
    public boolean isWarming() {
        return monitor.isWarming();
    }

    @Override
    public void close() {
        monitor.close();
        views.close();
        cache.close();
        workers.close();
    }

    private void noteUse(Table table, Map<String, ColumnDemand> columns) {
        monitor.used(table, columns);
    }
}
