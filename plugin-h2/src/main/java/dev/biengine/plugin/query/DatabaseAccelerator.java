package dev.biengine.plugin.query;

import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.plan.WarmUp;
import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.runtime.Settings;
import dev.biengine.accelerator.runtime.StatementContext;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.accelerator.storage.source.ColumnDemand;
import dev.biengine.plugin.choice.Experience;
import dev.biengine.plugin.job.LimitsMet;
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

/** What one database has of the accelerator. Threads and memory are those of the whole JVM. */
public final class DatabaseAccelerator implements Accelerator {
    private final Settings settings = Settings.fromSystemProperties();
    private final MemoryGovernor governor = MemoryGovernor.shared();
    private final LimitsMet limitsMet = new LimitsMet();
    private final ColumnCache cache;
    private final TableSnapshots snapshots;
    private final ResultCache results;
    private final MaterializedViews views;
    private final Monitor monitor;

    private volatile Experience experience;

    public DatabaseAccelerator(Database database, Reservation reservation) {
        cache = new ColumnCache(settings, governor, reservation.sizeBytes());
        snapshots = new TableSnapshots(cache, this::noteUse);
        monitor = new Monitor(database, reservation, cache, snapshots, limitsMet);
        results = new ResultCache(cache);

        experience = new Experience(snapshots::residentShare, governor);
        views = new MaterializedViews(database, cache, snapshots, this::newStatement);
        views.followCatalog();
        WarmUp.inBackground(governor);
    }

    /** How much of the reservation is in use. */
    public long usedBytes() {
        return cache.usedBytes();
    }

    @Override
    public LimitsMet limitsMet() {
        return limitsMet;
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
        return new StatementContext(settings, governor, cancellation);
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
        limitsMet.reservationChanged();
        experience.close();
        experience = new Experience(snapshots::residentShare, governor);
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
        experience.close();
    }

    private void noteUse(Table table, Map<String, ColumnDemand> columns) {
        monitor.used(table, columns);
    }
}
