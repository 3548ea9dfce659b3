package dev.biengine.plugin.monitor;

import dev.biengine.accelerator.memory.Limit;
import dev.biengine.accelerator.memory.MemoryGovernor;
import dev.biengine.accelerator.memory.Pool;
import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.plugin.job.LimitsMet;
import dev.biengine.plugin.snapshot.TableSnapshots;
import dev.biengine.plugin.workload.Workload;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads each figure when it is asked for. */
record Metrics(
        ColumnCache cache,
        TableSnapshots snapshots,
        Workload workload,
        LimitsMet limitsMet,
        MemoryGovernor governor,
        BooleanSupplier warming)
        implements ReservationMXBean {
    @Override
    public long getTotalBytes() {
        return cache.limitBytes();
    }

    @Override
    public long getUsedBytes() {
        return cache.usedBytes();
    }

    @Override
    public Map<String, Long> getTableBytes() {
        return snapshots.bytesByTable();
    }

    @Override
    public long getFullQueries() {
        return workload.totalsSinceOpening().fullQuery();
    }

    @Override
    public long getFullInputQueries() {
        return workload.totalsSinceOpening().fullInput();
    }

    @Override
    public long getPartialInputQueries() {
        return workload.totalsSinceOpening().partialInput();
    }

    @Override
    public long getDisabledQueries() {
        return workload.totalsSinceOpening().disabled();
    }

    @Override
    public long getResultCacheHits() {
        return workload.totalsSinceOpening().cacheHits();
    }

    @Override
    public long getEvictions() {
        return cache.evictions();
    }

    @Override
    public Map<String, Long> getLimitsMet() {
        return Stream.of(Limit.values()).collect(Collectors.toMap(Limit::name, limitsMet::queries));
    }

    @Override
    public Map<String, Long> getJvmUsedBytes() {
        return Stream.of(Pool.values()).collect(Collectors.toMap(Pool::name, governor::held));
    }

    @Override
    public Map<String, Long> getJvmLimitBytes() {
        return Stream.of(Pool.values()).collect(Collectors.toMap(Pool::name, governor::limit));
    }

    @Override
    public long getRefreshes() {
        return cache.refreshes();
    }

    @Override
    public boolean isWarming() {
        return warming.getAsBoolean();
    }
}
